package writable_test

import (
	"fmt"
	"log"

	"github.com/gohadoop/gohadoop/writable"
)

func Example() {
	type Flow struct {
		Total int64 `writable:"desc"`
		Phone string
	}
	codec, err := writable.For[Flow]()
	if err != nil {
		log.Fatal(err)
	}
	small, large := Flow{20, "555"}, Flow{300, "911"}
	fmt.Printf("% x\n", codec.Append(nil, &large))
	fmt.Printf("%s\n", codec.AppendText(nil, &large))
	fmt.Println(codec.Compare(&large, &small) < 0)
	// Output:
	// 00 00 00 00 00 00 01 2c 03 39 31 31
	// 300	911
	// true
}

// Staff has the layout of a Java class that calls writeInt and writeUTF.
type Staff struct {
	Number int32
	Name   string
}

func (s *Staff) Write(out *writable.DataOutput) {
	out.WriteInt(s.Number)
	out.WriteUTF(s.Name)
}

func (s *Staff) ReadFields(in *writable.DataInput) {
	s.Number = in.ReadInt()
	s.Name = in.ReadUTF()
}

func (*Staff) JavaClass() string { return "com.example.Staff" }

func ExampleWritable() {
	codec, err := writable.For[Staff]()
	if err != nil {
		log.Fatal(err)
	}
	var s Staff
	if err := codec.Unmarshal([]byte("\x00\x00\x1d\xe6\x00\x06MARTIN"), &s); err != nil {
		log.Fatal(err)
	}
	fmt.Println(codec.Class(), s)
	// Output: com.example.Staff {7654 MARTIN}
}

func ExampleAny() {
	count, err := writable.AnyOf(int32(3))
	if err != nil {
		log.Fatal(err)
	}
	metadata := writable.Map[string, writable.Any]{"retries": count}
	n, err := writable.As[int32](metadata["retries"])
	fmt.Println(metadata["retries"].Class(), n, err)
	// Output: org.apache.hadoop.io.IntWritable 3 <nil>
}

func ExampleForClass() {
	class := writable.ForClass("org.apache.hadoop.io.DoubleWritable")
	text, err := class.AppendText(nil, writable.AppendDouble(nil, 1e7))
	fmt.Println(string(text), err)
	// Output: 1.0E7 <nil>
}
