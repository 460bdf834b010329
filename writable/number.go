package writable

import (
	"cmp"
	"math"
	"strconv"
	"unsafe"
)

// ioPackage is the Java package of Hadoop's own Writables.
const ioPackage = "org.apache.hadoop.io."

// VInt is VIntWritable: an int32 stored in one to five bytes.
type VInt int32

// VLong is VLongWritable: an int64 stored in one to nine bytes.
type VLong int64

type integer interface {
	int8 | int16 | int32 | int64 | int
}

// integerOps returns all but the serialization of an integer type.
func integerOps[T integer](class string, order ordering) ops {
	return ops{
		class:   ioPackage + class,
		hash:    func(p unsafe.Pointer) int32 { return int32(*(*T)(p)) },
		text:    func(dst []byte, p unsafe.Pointer) []byte { return strconv.AppendInt(dst, int64(*(*T)(p)), 10) },
		compare: func(a, b unsafe.Pointer) int { return cmp.Compare(*(*T)(a), *(*T)(b)) },
		inner:   order,
		last:    order,
	}
}

func byteOps() ops {
	o := integerOps[int8]("ByteWritable", ordering{
		func(dst []byte, p unsafe.Pointer) []byte { return append(dst, *(*byte)(p)^0x80) },
		func(in *DataInput, p unsafe.Pointer, d direction) {
			*(*int8)(p) = in.ReadInt8() ^ int8(d) ^ math.MinInt8
		},
	})
	o.append = func(dst []byte, p unsafe.Pointer) []byte { return append(dst, *(*byte)(p)) }
	o.decode = func(in *DataInput, p unsafe.Pointer) { *(*int8)(p) = in.ReadInt8() }
	return o
}

func shortOps() ops {
	o := integerOps[int16]("ShortWritable", ordering{
		func(dst []byte, p unsafe.Pointer) []byte { return AppendShort(dst, *(*int16)(p)^math.MinInt16) },
		func(in *DataInput, p unsafe.Pointer, d direction) {
			*(*int16)(p) = in.ReadShort() ^ int16(d) ^ math.MinInt16
		},
	})
	o.append = func(dst []byte, p unsafe.Pointer) []byte { return AppendShort(dst, *(*int16)(p)) }
	o.decode = func(in *DataInput, p unsafe.Pointer) { *(*int16)(p) = in.ReadShort() }
	return o
}

func intOps() ops {
	o := integerOps[int32]("IntWritable", ordering{
		func(dst []byte, p unsafe.Pointer) []byte { return AppendInt(dst, *(*int32)(p)^math.MinInt32) },
		func(in *DataInput, p unsafe.Pointer, d direction) {
			*(*int32)(p) = in.ReadInt() ^ int32(d) ^ math.MinInt32
		},
	})
	o.append = func(dst []byte, p unsafe.Pointer) []byte { return AppendInt(dst, *(*int32)(p)) }
	o.decode = func(in *DataInput, p unsafe.Pointer) { *(*int32)(p) = in.ReadInt() }
	return o
}

func longOps[T int64 | int]() ops {
	o := integerOps[T]("LongWritable", ordering{
		func(dst []byte, p unsafe.Pointer) []byte { return AppendLong(dst, int64(*(*T)(p))^math.MinInt64) },
		func(in *DataInput, p unsafe.Pointer, d direction) {
			*(*T)(p) = T(in.ReadLong() ^ int64(d) ^ math.MinInt64)
		},
	})
	o.append = func(dst []byte, p unsafe.Pointer) []byte { return AppendLong(dst, int64(*(*T)(p))) }
	o.decode = func(in *DataInput, p unsafe.Pointer) {
		v := in.ReadLong()
		if int64(T(v)) != v {
			in.failf("%d does not fit this platform's int", v)
		}
		*(*T)(p) = T(v)
	}
	return o
}

func vintOps() ops {
	o := intOps()
	o.class = ioPackage + "VIntWritable"
	o.append = func(dst []byte, p unsafe.Pointer) []byte { return AppendVInt(dst, *(*int32)(p)) }
	o.decode = func(in *DataInput, p unsafe.Pointer) { *(*int32)(p) = in.ReadVInt() }
	return o
}

func vlongOps() ops {
	o := longOps[int64]()
	o.class = ioPackage + "VLongWritable"
	o.append = func(dst []byte, p unsafe.Pointer) []byte { return AppendVLong(dst, *(*int64)(p)) }
	o.decode = func(in *DataInput, p unsafe.Pointer) { *(*int64)(p) = in.ReadVLong() }
	return o
}

func booleanOps() ops {
	appendBoolean := func(dst []byte, p unsafe.Pointer) []byte { return AppendBoolean(dst, *(*bool)(p)) }
	order := ordering{
		appendBoolean,
		func(in *DataInput, p unsafe.Pointer, d direction) { *(*bool)(p) = in.ReadInt8() != int8(d) },
	}
	return ops{
		class:   ioPackage + "BooleanWritable",
		append:  appendBoolean,
		decode:  func(in *DataInput, p unsafe.Pointer) { *(*bool)(p) = in.ReadBoolean() },
		hash:    func(p unsafe.Pointer) int32 { return 1 - int32(*(*int8)(p)) }, // true hashes to 0
		text:    func(dst []byte, p unsafe.Pointer) []byte { return strconv.AppendBool(dst, *(*bool)(p)) },
		compare: func(a, b unsafe.Pointer) int { return int(*(*int8)(a) - *(*int8)(b)) },
		inner:   order,
		last:    order,
	}
}

// floatRank maps the bits of a float to an integer in the order of Java's
// Float.compare, where -0 is below 0 and NaN is last. It is its own inverse.
func floatRank(bits int32) int32 { return bits ^ (bits >> 31 & math.MaxInt32) }

func doubleRank(bits int64) int64 { return bits ^ (bits >> 63 & math.MaxInt64) }

func floatOps() ops {
	rank := func(p unsafe.Pointer) int32 { return floatRank(floatBits(*(*float32)(p))) }
	order := ordering{
		func(dst []byte, p unsafe.Pointer) []byte { return AppendInt(dst, rank(p)^math.MinInt32) },
		func(in *DataInput, p unsafe.Pointer, d direction) {
			*(*int32)(p) = floatRank(in.ReadInt() ^ int32(d) ^ math.MinInt32)
		},
	}
	return ops{
		class:   ioPackage + "FloatWritable",
		append:  func(dst []byte, p unsafe.Pointer) []byte { return AppendFloat(dst, *(*float32)(p)) },
		decode:  func(in *DataInput, p unsafe.Pointer) { *(*float32)(p) = in.ReadFloat() },
		hash:    func(p unsafe.Pointer) int32 { return floatBits(*(*float32)(p)) },
		text:    func(dst []byte, p unsafe.Pointer) []byte { return appendJavaFloat(dst, float64(*(*float32)(p)), 32) },
		compare: func(a, b unsafe.Pointer) int { return cmp.Compare(rank(a), rank(b)) },
		inner:   order,
		last:    order,
	}
}

func doubleOps() ops {
	rank := func(p unsafe.Pointer) int64 { return doubleRank(doubleBits(*(*float64)(p))) }
	order := ordering{
		func(dst []byte, p unsafe.Pointer) []byte { return AppendLong(dst, rank(p)^math.MinInt64) },
		func(in *DataInput, p unsafe.Pointer, d direction) {
			*(*int64)(p) = doubleRank(in.ReadLong() ^ int64(d) ^ math.MinInt64)
		},
	}
	return ops{
		class:   ioPackage + "DoubleWritable",
		append:  func(dst []byte, p unsafe.Pointer) []byte { return AppendDouble(dst, *(*float64)(p)) },
		decode:  func(in *DataInput, p unsafe.Pointer) { *(*float64)(p) = in.ReadDouble() },
		hash:    func(p unsafe.Pointer) int32 { return int32(doubleBits(*(*float64)(p))) },
		text:    func(dst []byte, p unsafe.Pointer) []byte { return appendJavaFloat(dst, *(*float64)(p), 64) },
		compare: func(a, b unsafe.Pointer) int { return cmp.Compare(rank(a), rank(b)) },
		inner:   order,
		last:    order,
	}
}
