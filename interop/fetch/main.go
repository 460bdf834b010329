// Fetch downloads the Hadoop releases that the interop tests and the benchmarks run, and
// prints where they are. It needs Maven, JDK 17, and micromamba or a JDK 8.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/gohadoop/gohadoop/interop/hadoop"
)

func main() {
	if err := fetch(); err != nil {
		fmt.Fprintln(os.Stderr, "fetch:", err)
		os.Exit(1)
	}
}

func fetch() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, v := range hadoop.Versions {
		if err := v.Fetch(ctx, os.Stderr); err != nil {
			return err
		}
		jvm, err := v.Open()
		if err != nil {
			return err
		}
		fmt.Printf("Hadoop %s: jars in %s, JDK in %s\n", v.Release, jvm.LibDir(), jvm.JavaHome())
	}
	return nil
}
