package shell

const concatUsage = "<target path> <src path> <src path> ..."

var concatVerb = &verb{
	name: "concat", usage: concatUsage,
	help: "Move the blocks of the sources to the end of the target, and delete the sources.\nAll must be in one directory.",
	run: func(r *run, args []string) error {
		items := r.find(args, r.glob)
		switch {
		case len(items) == 0:
			return failure("Target path not specified. " + concatUsage)
		case len(items) < 3:
			return failure("The number of source paths is less than 2. " + concatUsage)
		case r.failures > 0:
			return nil // The operand that failed may have been the target.
		}
		target := items[0]
		if !target.exists() || target.isFolder() {
			return failuref("Target path %s does not exist or is not file.", target.uri())
		}
		var sources []string
		for _, it := range items[1:] {
			if !it.exists() || it.isFolder() {
				return failuref("%s does not exist or is not file.", it.uri())
			}
			if it.vol != target.vol {
				return it.failure(otherFileSystem)
			}
			sources = append(sources, it.name)
		}
		client, err := target.hdfs("concat")
		if err != nil {
			return err
		}
		return client.Concat(r.ctx, target.name, sources...)
	},
}
