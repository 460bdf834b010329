package shell

import "github.com/gohadoop/gohadoop/internal/options"

var truncateVerb = &verb{
	name: "truncate", usage: "[-w] <length> <path> ...", min: 2, help: "Cut files down to a length in bytes.",
	flags: options.Table{{Name: "w", Help: "wait until the DataNodes have cut the last block"}},
	run:   truncate,
}

func truncate(r *run, args []string) error {
	size, err := parseNumber(args[0], 64)
	if err != nil {
		r.warn("Illegal length, a non-negative integer expected")
		return err
	}
	if size < 0 {
		return options.Usagef("length must be >= 0")
	}
	var unfinished []*item
	r.each(r.find(args[1:], r.glob), func(it *item) error {
		if it.isFolder() {
			return it.failure(isDirectory)
		}
		if size > it.Size {
			return options.Usagef("Cannot truncate to a larger file size. Current size: %d, truncate size: %d.", it.Size, size)
		}
		switch done, err := it.vol.Truncate(r.ctx, it.name, size); {
		case err != nil:
			return err
		case done:
			r.printf("Truncated %s to length: %d\n", it.shown, size)
		case r.has("w"):
			unfinished = append(unfinished, it)
		default:
			r.printf("Truncating %s to length: %d. Wait for block recovery to complete before further updating this file.\n", it.shown, size)
		}
		return nil
	})
	r.each(unfinished, func(it *item) error {
		r.printf("Waiting for %s ...\n", it.shown)
		client, err := it.hdfs("truncate")
		if err == nil {
			err = r.poll(func() (bool, error) { return client.IsClosed(r.ctx, it.name) })
		}
		if err == nil {
			r.printf("Truncated %s to length: %d\n", it.shown, size)
		}
		return err
	})
	return nil
}
