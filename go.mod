module github.com/gohadoop/gohadoop

go 1.26
