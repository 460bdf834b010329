package localcluster_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"

	"github.com/colinmarc/hdfs/v2"

	"github.com/gohadoop/gohadoop/localcluster"
)

// A test gets the same from localcluster.Start(t) and cluster.Client(t).
func Example() {
	cluster, err := localcluster.New(localcluster.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer cluster.Close()

	client := must(hdfs.NewClient(cluster.ClientOptions()))
	defer client.Close()
	w := must(client.Create("/hello.txt"))
	fmt.Fprint(w, "hello, HDFS")
	fmt.Println(w.Close())
	fmt.Printf("%s\n", must(client.ReadFile("/hello.txt")))
	// Output:
	// <nil>
	// hello, HDFS
}

func ExampleDataNode_Stop() {
	cluster := must(localcluster.New(localcluster.Options{DataNodes: 4}))
	defer cluster.Close()
	client := must(hdfs.NewClient(cluster.ClientOptions()))
	defer client.Close()
	w := must(client.Create("/f"))
	fmt.Fprint(w, "kept three times")
	w.Close()

	must(cluster.Blocks("/f"))[0].Replicas[0].Stop()
	if err := cluster.Settle(context.Background()); err == nil {
		fmt.Println(len(must(cluster.Blocks("/f"))[0].Replicas), "replicas")
	}
	// Output: 3 replicas
}

func ExampleCluster_Inject() {
	cluster := must(localcluster.New(localcluster.Options{}))
	defer cluster.Close()
	client := must(hdfs.NewClient(cluster.ClientOptions()))
	defer client.Close()

	must(cluster.Inject(localcluster.Fault{
		Method:    "mkdirs",
		Times:     1,
		Exception: "org.apache.hadoop.security.AccessControlException",
	}))
	fmt.Println(errors.Is(client.Mkdir("/d", 0o755), fs.ErrPermission))
	fmt.Println(client.Mkdir("/d", 0o755))
	// Output:
	// true
	// <nil>
}
