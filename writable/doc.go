// Package writable is Hadoop's serialization, byte for byte, together with
// Java's hashCode, order and toString for each type.
//
// Go's own types, and named types of the same kinds, stand for the Writables:
//
//	string      Text             bool     BooleanWritable
//	[]byte      BytesWritable    int8     ByteWritable
//	int64, int  LongWritable     int16    ShortWritable
//	float64     DoubleWritable   int32    IntWritable
//	float32     FloatWritable    []T      ArrayWritable
//
// [VInt], [VLong], [Null], [MD5Hash], [UTF8], [ArrayPrimitive], [Map] and
// [SortedMap] cover the rest.
//
// A struct of such types needs no extra code. It is written as its fields in
// order, is ordered field by field (descending for a field tagged
// `writable:"desc"`), hashes as h = 31*h + field from h = 0, and prints as its
// fields joined by tabs. A type that needs another layout implements [Writable].
//
// Any type may replace a default with one of these methods, on T or on *T:
//
//	CompareTo(T) int    // or CompareTo(*T), which is much faster inside a struct
//	HashCode() int32
//	String() string
//	JavaClass() string  // called once, on the zero value
//
// [For] returns the [Codec] of a type. [ForClass] handles values whose class is
// known only at run time.
package writable
