package shell

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/seqtext"
)

var getfattrVerb = &verb{
	name: "getfattr", usage: "[-R] {-n name | -d} [-e en] <path>", help: "Print extended attributes.", ownParsing: true,
	flags: options.Table{
		recursiveFlag,
		{Name: "n", Arg: "NAME", Help: "this attribute"},
		{Name: "d", Help: "all attributes"},
		{Name: "e", Arg: "text|hex|base64", Help: "how to print values"},
	},
	run: getfattr,
}

func getfattr(r *run, args []string) error {
	args, err := r.parseAnywhere(args)
	encode := map[string]func([]byte) string{
		"text":   func(value []byte) string { return `"` + string(seqtext.AsJavaPrints(value, 0)) + `"` },
		"hex":    func(value []byte) string { return "0x" + hex.EncodeToString(value) },
		"base64": func(value []byte) string { return "0s" + base64.StdEncoding.EncodeToString(value) },
	}[strings.ToLower(cmp.Or(r.flags["e"], "text"))]
	switch {
	case err != nil:
		return err
	case encode == nil:
		return options.Usagef("Invalid/unsupported encoding option specified: %s", r.flags["e"])
	case !r.has("d") && !r.has("n"):
		return options.Usagef("Must specify '-n name' or '-d' option.")
	}
	if err := cmp.Or(refuseFlags(args), onePath(args, ".")); err != nil {
		return err
	}
	return r.show(args, r.has("R"), func(it *item) error {
		r.print("# file: " + it.shown + "\n")
		attributes, err := r.chosenAttributes(it)
		for _, attribute := range attributes {
			if r.print(attribute.Name); len(attribute.Value) > 0 {
				r.print("=" + encode(attribute.Value))
			}
			r.print("\n")
		}
		return err
	})
}

func (r *run) chosenAttributes(it *item) ([]hdfsfs.XAttr, error) {
	client, err := it.hdfs("extended attributes")
	if err != nil {
		return nil, err
	}
	if r.has("d") {
		attributes, err := client.XAttrs(r.ctx, it.name)
		sortAsHashMap(attributes)
		return attributes, err
	}
	if err := checkAttributeName(r.flags["n"]); err != nil {
		return nil, err
	}
	value, err := client.XAttr(r.ctx, it.name, r.flags["n"])
	if errors.Is(err, hdfsfs.ErrNoXAttrs) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return []hdfsfs.XAttr{{Name: r.flags["n"], Value: value}}, nil
}

// sortAsHashMap gives the order in which Hadoop prints attributes: that of a Java HashMap's buckets.
func sortAsHashMap(attributes []hdfsfs.XAttr) {
	buckets := uint32(16)
	for len(attributes) > int(buckets/4*3) {
		buckets *= 2
	}
	bucket := func(a hdfsfs.XAttr) uint32 {
		var hash uint32
		for _, unit := range utf16.Encode([]rune(a.Name)) {
			hash = 31*hash + uint32(unit)
		}
		return (hash ^ hash>>16) % buckets
	}
	slices.SortStableFunc(attributes, func(a, b hdfsfs.XAttr) int { return cmp.Compare(bucket(a), bucket(b)) })
}

func checkAttributeName(name string) error {
	switch namespace, rest, found := strings.Cut(name, "."); {
	case !found || !slices.Contains([]string{"user", "trusted", "security", "system", "raw"}, strings.ToLower(namespace)):
		return options.Usagef("An XAttr name must be prefixed with user/trusted/security/system/raw, followed by a '.'")
	case rest == "":
		return options.Usagef("XAttr name cannot be empty.")
	}
	return nil
}

var setfattrVerb = &verb{
	name: "setfattr", usage: "{-n name [-v value] | -x name} <path>", help: "Set or remove an extended attribute.", ownParsing: true,
	flags: options.Table{
		{Name: "n", Arg: "NAME", Help: "set this attribute, such as user.origin"},
		{Name: "v", Arg: "VALUE", Help: `its value: text, "text", 0x and hex, or 0s and base64`},
		{Name: "x", Arg: "NAME", Help: "remove this attribute"},
	},
	run: setfattr,
}

func setfattr(r *run, args []string) error {
	args, err := r.parseAnywhere(args)
	value, valueErr := decodeAttribute(r.flags["v"])
	switch {
	case err != nil:
		return err
	case valueErr != nil:
		return failuref("the value %s cannot be decoded: %v", r.flags["v"], valueErr)
	case r.has("n") && r.has("x"):
		return options.Usagef("Can not specify both '-n name' and '-x name' option.")
	case !r.has("n") && !r.has("x"):
		return options.Usagef("Must specify '-n name' or '-x name' option.")
	}
	if err := cmp.Or(refuseFlags(args), onePath(args, ".")); err != nil {
		return err
	}
	name := r.flags["n"] + r.flags["x"]
	return r.eachMatch(args, func(it *item) error {
		client, err := it.hdfs("extended attributes")
		if err = cmp.Or(err, checkAttributeName(name)); err != nil {
			return err
		}
		if r.has("x") {
			return client.RemoveXAttr(r.ctx, it.name, name)
		}
		return client.SetXAttr(r.ctx, it.name, name, value)
	})
}

func decodeAttribute(text string) ([]byte, error) {
	switch {
	case len(text) < 2:
	case text[0] == '"' && text[len(text)-1] == '"':
		text = text[1 : len(text)-1]
	case strings.EqualFold(text[:2], "0x"):
		return hex.DecodeString(text[2:])
	case strings.EqualFold(text[:2], "0s"):
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(text[2:], "="))
	}
	return []byte(text), nil
}
