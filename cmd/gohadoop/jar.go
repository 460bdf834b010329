package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// A jarCommand takes the place of "hadoop jar" for Hadoop's streaming jar, which
// need not exist.
type jarCommand struct {
	Args []string `arg:"" optional:""`
}

func (c *jarCommand) Run(ctx context.Context) error {
	const usage = "Usage: gohadoop jar PATH/hadoop-streaming*.jar [the options of gohadoop streaming]"
	if len(c.Args) == 0 {
		return errors.New("no jar is given\n" + usage)
	}
	if name := strings.TrimLeft(c.Args[0], "-"); name == "help" || name == "h" {
		fmt.Println(usage)
		return nil
	}
	// Old releases call it hadoop-VERSION-streaming.jar.
	if ok, _ := filepath.Match("hadoop*streaming*.jar", filepath.Base(c.Args[0])); !ok {
		return fmt.Errorf("%s cannot run here, since no JVM does: the only jar that is built in is hadoop-streaming", c.Args[0])
	}
	return (&streamingCommand{Args: c.Args[1:]}).Run(ctx)
}
