// Package linecode writes typed records as lines that Hadoop Streaming, or
// sort(1) in the C locale, puts in the order of their keys:
//
//	KEY [0b STEERING] tab VALUE
//
// A string is itself, with 0e and a letter in place of each byte that would end a
// field or sort too early. An integer value is decimal. Any other key is the hex of
// its sort key, and any other value that of its serialized form.
//
// STEERING is seven letters that give the text before the tab the hash that sends
// it to a chosen reducer. So Hadoop's default partitioner can stand for any other.
package linecode

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/gohadoop/gohadoop/writable"
)

const (
	// steeringMark sorts after a tab, and before all that a key is written with.
	steeringMark = 0x0b
	escape       = 0x0e
	escapeOffset = '@'
)

// A Codec writes and reads lines. It is for one goroutine.
type Codec[K, V any] struct {
	keys       *writable.Codec[K]
	values     *writable.Codec[V]
	key, value form
	scratch    []byte
}

type form int

const (
	asHex form = iota
	asText
	asInt
	asLong
)

// A named type may have a layout of its own, and so is written as hex.
var forms = map[reflect.Type]form{
	reflect.TypeFor[string](): asText, reflect.TypeFor[int32](): asInt, reflect.TypeFor[int](): asLong, reflect.TypeFor[int64](): asLong,
}

// New returns a codec. The keys must be Orderable.
func New[K, V any](keys *writable.Codec[K], values *writable.Codec[V]) *Codec[K, V] {
	c := &Codec[K, V]{keys: keys, values: values, value: forms[reflect.TypeFor[V]()]}
	if reflect.TypeFor[K]().Kind() == reflect.String {
		c.key = asText
	}
	return c
}

// Append appends a line that Hadoop's HashPartitioner sends to the given partition.
func (c *Codec[K, V]) Append(dst []byte, key *K, value *V, partition, reducers int) []byte {
	start := len(dst)
	if c.scratch = c.keys.AppendOrdered(c.scratch[:0], key); c.key == asText {
		dst = appendEscaped(dst, c.scratch, false)
	} else {
		dst = hex.AppendEncode(dst, c.scratch)
	}
	if reducers > 1 && int(writable.HashBytes(dst[start:])&0x7fffffff)%reducers != partition {
		dst = steer(dst, start, partition)
	}
	switch dst = append(dst, '\t'); c.value {
	case asText:
		c.scratch = c.values.AppendText(c.scratch[:0], value)
		dst = appendEscaped(dst, c.scratch, true)
	case asInt, asLong:
		dst = c.values.AppendText(dst, value)
	case asHex:
		c.scratch = c.values.Append(c.scratch[:0], value)
		dst = hex.AppendEncode(dst, c.scratch)
	}
	return append(dst, '\n')
}

// steer makes dst[start:] hash to target. The hash is a number in base 31, and
// seven digits of that reach all of its 32 bits.
func steer(dst []byte, start, target int) []byte {
	dst = append(append(dst, steeringMark), "AAAAAAA"...)
	short := uint32(target) - uint32(writable.HashBytes(dst[start:]))
	for i := len(dst) - 1; short > 0; i, short = i-1, short/31 {
		dst[i] += byte(short % 31)
	}
	return dst
}

func appendEscaped(dst, text []byte, keepTabs bool) []byte {
	for _, b := range text {
		if b > escape || b == '\t' && keepTabs {
			dst = append(dst, b)
		} else {
			dst = append(dst, escape, b+escapeOffset)
		}
	}
	return dst
}

func appendUnescaped(dst, text []byte) ([]byte, error) {
	for {
		plain, rest, found := bytes.Cut(text, []byte{escape})
		if dst = append(dst, plain...); !found {
			return dst, nil
		}
		if len(rest) == 0 || rest[0]-escapeOffset > escape {
			return dst, errors.New("the byte 0e starts no escape")
		}
		dst, text = append(dst, rest[0]-escapeOffset), rest[1:]
	}
}

// Parse appends a line's sort key to key, and its serialized value to value.
func (c *Codec[K, V]) Parse(key, value, line []byte) (_, _ []byte, err error) {
	keyText, valueText, ok := bytes.Cut(line, []byte{'\t'})
	if !ok {
		return key, value, errors.New("it has no tab")
	}
	if keyText, _, _ = bytes.Cut(keyText, []byte{steeringMark}); c.key == asText {
		key, err = appendUnescaped(key, keyText)
	} else {
		key, err = hex.AppendDecode(key, keyText)
	}
	if err != nil {
		return key, value, fmt.Errorf("its key: %w", err)
	}

	var n int64
	switch c.value {
	case asText:
		c.scratch, err = appendUnescaped(c.scratch[:0], valueText)
		value = append(writable.AppendVInt(value, int32(len(c.scratch))), c.scratch...)
	case asInt:
		n, err = strconv.ParseInt(string(valueText), 10, 32)
		value = writable.AppendInt(value, int32(n))
	case asLong:
		n, err = strconv.ParseInt(string(valueText), 10, 64)
		value = writable.AppendLong(value, n)
	case asHex:
		value, err = hex.AppendDecode(value, valueText)
	}
	if err != nil {
		err = fmt.Errorf("its value: %w", err)
	}
	return key, value, err
}
