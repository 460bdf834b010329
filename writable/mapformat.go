package writable

import (
	"math"
	"slices"
	"unsafe"
)

// A mapFormat is the layout that MapWritable and SortedMapWritable share:
//
//	byte  count of classes that have no standard id; for each, its id (from 1) and writeUTF name
//	int   count of entries; for each, a class id, the key, a class id, the value
type mapFormat[K, V any] struct {
	key, value ops
	sorted     bool
}

type entry[K, V any] struct {
	key   K
	value V
}

// standardClasses have the ids from firstStandardID up.
var standardClasses = []string{
	ioPackage + "ArrayWritable", ioPackage + "BooleanWritable", ioPackage + "BytesWritable",
	ioPackage + "FloatWritable", ioPackage + "IntWritable", ioPackage + "LongWritable",
	ioPackage + "MapWritable", ioPackage + "MD5Hash", ioPackage + "NullWritable",
	ioPackage + "ObjectWritable", ioPackage + "SortedMapWritable", ioPackage + "Text",
	ioPackage + "TwoDArrayWritable", ioPackage + "VIntWritable", ioPackage + "VLongWritable",
}

const (
	firstStandardID = -127
	maxMapDepth     = 32
)

func (f mapFormat[K, V]) class() string {
	if f.sorted {
		return ioPackage + "SortedMapWritable"
	}
	return ioPackage + "MapWritable"
}

// elementClass returns the class of a key or value. Only Any's ops have no class of their own.
func elementClass(o *ops, p unsafe.Pointer) string {
	if o.class == "" {
		return (*Any)(p).class
	}
	return o.class
}

func (f mapFormat[K, V]) append(dst []byte, entries []entry[K, V]) []byte {
	var added []string
	var body []byte
	appendElement := func(o *ops, p unsafe.Pointer) {
		class := elementClass(o, p)
		id := slices.Index(standardClasses, class) + firstStandardID
		if id < firstStandardID {
			if !slices.Contains(added, class) {
				added = append(added, class)
			}
			id = slices.Index(added, class) + 1
		}
		body = o.append(append(body, byte(id)), p)
	}
	for i := range entries {
		appendElement(&f.key, unsafe.Pointer(&entries[i].key))
		appendElement(&f.value, unsafe.Pointer(&entries[i].value))
	}
	if len(added) >= math.MaxInt8 {
		cannotEncode("a map holds %d classes, and Hadoop's limit is %d", len(added), math.MaxInt8-1)
	}
	dst = append(dst, byte(len(added)))
	for i, class := range added {
		dst = AppendUTF(append(dst, byte(i+1)), class)
	}
	return append(AppendInt(dst, javaLength(len(entries))), body...)
}

func (f mapFormat[K, V]) read(in *DataInput) []entry[K, V] {
	in.depth++
	defer func() { in.depth-- }()
	if in.depth > maxMapDepth {
		in.failf("maps are nested more than %d deep", maxMapDepth)
		return nil
	}
	added := map[int8]string{}
	for range in.ReadInt8() {
		id := in.ReadInt8()
		added[id] = in.ReadUTF()
	}
	readElement := func(o *ops, p unsafe.Pointer) {
		id := in.ReadInt8()
		class := added[id]
		if i := int(id) - firstStandardID; i >= 0 && i < len(standardClasses) {
			class = standardClasses[i]
		}
		switch {
		case class == "":
			in.failf("a map uses class id %d, which it does not define", id)
		case o.class == "":
			(*Any)(p).read(in, class)
		case o.class == class:
			o.decode(in, p)
		default:
			in.failf("a map holds a %s where a %s is wanted", class, o.class)
		}
	}
	var entries []entry[K, V]
	for i := range in.readCount(2) {
		entries = append(entries, entry[K, V]{})
		readElement(&f.key, unsafe.Pointer(&entries[i].key))
		readElement(&f.value, unsafe.Pointer(&entries[i].value))
		if in.err != nil {
			return nil
		}
	}
	return entries
}

func (f mapFormat[K, V]) hash(entries []entry[K, V]) (h int32) {
	if !f.sorted {
		h = 1
	}
	for i := range entries {
		h += f.key.hash(unsafe.Pointer(&entries[i].key)) ^ f.value.hash(unsafe.Pointer(&entries[i].value))
	}
	return h
}

func (f mapFormat[K, V]) text(dst []byte, entries []entry[K, V]) []byte {
	dst = append(dst, '{')
	for i := range entries {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		dst = append(f.key.text(dst, unsafe.Pointer(&entries[i].key)), '=')
		dst = f.value.text(dst, unsafe.Pointer(&entries[i].value))
	}
	return append(dst, '}')
}
