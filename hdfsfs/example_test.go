package hdfsfs_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// connect starts a cluster for an example. With a real one, hdfsfs.New(hdfsfs.Options{}) is enough.
func connect() (client *hdfsfs.Client, stop func()) {
	cluster, err := localcluster.New(localcluster.Options{})
	check(err)
	client, err = hdfsfs.New(hdfsfs.Options{Settings: cluster.Settings()})
	check(err)
	return client, func() { check(errors.Join(client.Close(), cluster.Close())) }
}

func Example() {
	client, stop := connect()
	defer stop()
	ctx := context.Background()

	check(client.WriteFile(ctx, "/poems/road.txt", []byte("Two roads diverged"), hdfsfs.CreateOptions{Parents: true}))
	for info, err := range client.List(ctx, "/poems") {
		check(err)
		fmt.Println(info.Mode(), info.Size(), info.Path())
	}

	file, err := client.Open(ctx, "/poems/road.txt")
	check(err)
	defer file.Close()
	word := make([]byte, 5)
	_, err = file.ReadAt(word, 4)
	check(err)
	fmt.Println(string(word))

	_, err = client.Stat(ctx, "/poems/none.txt")
	fmt.Println(errors.Is(err, fs.ErrNotExist))
	// Output:
	// -rw-r--r-- 18 /poems/road.txt
	// roads
	// true
}

func ExampleWriter_Flush() {
	client, stop := connect()
	defer stop()
	ctx := context.Background()

	w, err := client.Create(ctx, "/events.log", hdfsfs.CreateOptions{})
	check(err)
	defer w.Abort()
	fmt.Fprintln(w, "started")
	check(w.Flush())

	soFar, err := client.ReadFile(ctx, "/events.log")
	check(err)
	fmt.Print(string(soFar))
	check(w.Close())
	// Output: started
}

func ExampleClient_FS() {
	client, stop := connect()
	defer stop()
	ctx := context.Background()
	for _, name := range []string{"/out/_SUCCESS", "/out/part-00000", "/out/part-00001"} {
		check(client.WriteFile(ctx, name, nil, hdfsfs.CreateOptions{Parents: true}))
	}

	parts, err := fs.Glob(client.FS(ctx, "/out"), "part-*")
	check(err)
	fmt.Println(parts)
	// Output: [part-00000 part-00001]
}
