package seqtext_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/gohadoop/gohadoop/internal/seqtext"
	"github.com/gohadoop/gohadoop/writable"
)

const everyType = "boolean,byte,short,int,long,vint,vlong,float,double,bytes,md5,null,long[][],utf8[],text"

type everyField struct {
	Boolean bool
	Byte    int8
	Short   int16
	Int     int32
	Long    int64
	VInt    writable.VInt
	VLong   writable.VLong
	Float   float32
	Double  float64
	Bytes   []byte
	MD5     writable.MD5Hash
	Null    writable.Null
	Longs   [][]int64
	UTF8s   []writable.UTF8
	Text    string
}

func setUp(t testing.TB) (*seqtext.Format, *writable.Codec[everyField]) {
	t.Helper()
	format, err := seqtext.ForFields(everyType)
	if err != nil {
		t.Fatal(err)
	}
	codec, err := writable.For[everyField]()
	if err != nil {
		t.Fatal(err)
	}
	return format, codec
}

func TestTextAndJSONRoundTrip(t *testing.T) {
	format, codec := setUp(t)
	rapid.Check(t, func(t *rapid.T) {
		data := codec.Append(nil, new(rapid.Make[everyField]().Draw(t, "value")))
		text, _ := format.AppendText(nil, data)
		if got, err := format.ParseText(nil, text); !bytes.Equal(got, data) {
			t.Fatalf("%s: %v", text, err)
		}
		text, _ = format.AppendJSON(nil, data)
		if got, err := format.ParseJSON(nil, text); !bytes.Equal(got, data) {
			t.Fatalf("%s: %v", text, err)
		}
	})
}

// FuzzFormats checks that whatever prints without an error is valid JSON, and that whatever parses prints.
func FuzzFormats(f *testing.F) {
	fields, codec := setUp(f)
	sample := codec.Append(nil, new(rapid.Make[everyField]().Example(1)))
	text, _ := fields.AppendText(nil, sample)
	f.Add(sample)
	f.Add(text)
	f.Add([]byte("\x03\"\xed\xa0"))
	f.Add([]byte("\x00\x04char\x00\x00\x00\x01\xff\xff"))
	f.Add([]byte("\x00\x00\x00\x00\x01\x8c\x01k\x84\x7f\x80\x00\x00"))
	formats := []*seqtext.Format{fields}
	for _, class := range []string{"Text", "MapWritable", "ArrayPrimitiveWritable", "Unknown"} {
		formats = append(formats, seqtext.ForClass("org.apache.hadoop.io."+class))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range formats {
			if text, err := format.AppendJSON(nil, data); err == nil && (!json.Valid(text) || !utf8.Valid(text)) {
				t.Errorf("%s gives %q", format.Class(), text)
			}
			if parsed, err := format.ParseText(nil, data); err == nil {
				if _, err := format.AppendText(nil, parsed); err != nil {
					t.Errorf("%s cannot print what it parsed: %v", format.Class(), err)
				}
			}
		}
	})
}
