package writable

// A DataOutput collects the bytes of a hand-written [Writable]. Its methods
// are named as in Java, and each behaves as the Append function of that name.
// The zero value is ready to use.
type DataOutput struct {
	buf []byte
}

// Bytes returns what has been written. It is valid until the next write.
func (out *DataOutput) Bytes() []byte { return out.buf }

// WriteBoolean writes one byte, 1 or 0.
func (out *DataOutput) WriteBoolean(v bool) { out.buf = AppendBoolean(out.buf, v) }

// WriteInt8 is Java's writeByte.
func (out *DataOutput) WriteInt8(v int8) { out.buf = append(out.buf, byte(v)) }

// WriteShort writes two bytes, big-endian.
func (out *DataOutput) WriteShort(v int16) { out.buf = AppendShort(out.buf, v) }

// WriteInt writes four bytes, big-endian.
func (out *DataOutput) WriteInt(v int32) { out.buf = AppendInt(out.buf, v) }

// WriteLong writes eight bytes, big-endian.
func (out *DataOutput) WriteLong(v int64) { out.buf = AppendLong(out.buf, v) }

// WriteFloat writes the four bytes of v.
func (out *DataOutput) WriteFloat(v float32) { out.buf = AppendFloat(out.buf, v) }

// WriteDouble writes the eight bytes of v.
func (out *DataOutput) WriteDouble(v float64) { out.buf = AppendDouble(out.buf, v) }

// WriteVInt is WritableUtils.writeVInt.
func (out *DataOutput) WriteVInt(v int32) { out.buf = AppendVInt(out.buf, v) }

// WriteVLong is WritableUtils.writeVLong.
func (out *DataOutput) WriteVLong(v int64) { out.buf = AppendVLong(out.buf, v) }

// WriteUTF writes s in modified UTF-8; see [AppendUTF] for its limits.
func (out *DataOutput) WriteUTF(s string) { out.buf = AppendUTF(out.buf, s) }

// WriteText is Text.write and Text.writeString.
func (out *DataOutput) WriteText(s string) { out.buf = AppendText(out.buf, s) }

// WriteBytes is BytesWritable.write: an int length, then b.
func (out *DataOutput) WriteBytes(b []byte) { out.buf = AppendBytes(out.buf, b) }

// WriteRaw writes b with no length.
func (out *DataOutput) WriteRaw(b []byte) { out.buf = append(out.buf, b...) }
