package conf_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/conf"
)

func Example() {
	c := conf.New()
	err := c.ReadXML(strings.NewReader(`<configuration>
	  <property><name>namenode</name><value>nn.example.com</value></property>
	  <property><name>fs.default.name</name><value>hdfs://${namenode}:8020</value></property>
	  <property><name>dfs.blocksize</name><value>256m</value></property>
	</configuration>`))
	if err != nil {
		log.Fatal(err)
	}

	settings := c.Reader()
	fmt.Println(settings.Trimmed("fs.defaultFS", "file:///"))
	fmt.Println(settings.Bytes("dfs.blocksize", 128<<20))
	fmt.Println(settings.Duration("dfs.heartbeat.interval", 3*time.Second, time.Second))
	if err := settings.Err(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// hdfs://nn.example.com:8020
	// 268435456
	// 3s
}

func ExampleReader_Err() {
	c := conf.New()
	c.Set("dfs.replication", "three")

	settings := c.Reader()
	fmt.Println(settings.Int("dfs.replication", 1))
	fmt.Println(settings.Err())
	// Output:
	// 1
	// setting dfs.replication: expected a whole number that fits in 32 bits, but got "three"
}

func ExampleConfiguration_ParseGenericOptions() {
	c := conf.New()
	rest, err := c.ParseGenericOptions([]string{"-D", "mapred.reduce.tasks=4", "in", "out", "-fs", "local"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rest)
	for key, value := range c.All() {
		fmt.Println(key, value)
	}
	// Output:
	// [in out]
	// fs.defaultFS file:///
	// mapreduce.job.reduces 4
}

func ExampleConfiguration_WriteXML() {
	c := conf.New()
	c.Set("textinputformat.record.delimiter", "\r\n")
	if err := c.WriteXML(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <configuration>
	// <property><name>textinputformat.record.delimiter</name><value>&#13;&#10;</value></property>
	// </configuration>
}

func ExampleOldNames() {
	fmt.Println(conf.OldNames("mapreduce.map.input.file"))
	// Output: [map.input.file]
}
