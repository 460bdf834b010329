package datatransfer

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

var crc32c = Checksum{Type: hdfspb.ChecksumType_CHECKSUM_CRC32C, ChunkSize: 9}

func encodePacket(p Packet) []byte {
	return slices.Concat(p.Append(nil, len(p.Sums), len(p.Data)), p.Sums, p.Data)
}

func samplePacket() Packet {
	data := []byte("123456789123456789x")
	return Packet{Header: Header{Offset: 1 << 33, Seqno: 7, Sync: true}, Sums: crc32c.AppendSums(nil, data), Data: data}
}

func TestSumsAreTheStandardCheckValues(t *testing.T) {
	for kind, want := range map[hdfspb.ChecksumType]string{
		hdfspb.ChecksumType_CHECKSUM_CRC32:  "cbf43926cbf43926",
		hdfspb.ChecksumType_CHECKSUM_CRC32C: "e3069283e3069283",
		hdfspb.ChecksumType_CHECKSUM_NULL:   "",
	} {
		if got := hex.EncodeToString(Checksum{kind, 9}.AppendSums(nil, []byte("123456789123456789"))); got != want {
			t.Errorf("%v: got %s, want %s", kind, got, want)
		}
	}
}

func TestVerifyNamesTheBadChunk(t *testing.T) {
	p := samplePacket()
	if err := crc32c.Verify(p.Data, p.Sums, 900); err != nil {
		t.Fatal(err)
	}
	if err := crc32c.Verify(p.Data, p.Sums[:8], 900); !errors.Is(err, ErrChecksum) {
		t.Errorf("too few sums: got %v", err)
	}
	p.Data[18]++
	if err := crc32c.Verify(p.Data, p.Sums, 900); !errors.Is(err, ErrChecksum) || !strings.HasSuffix(err.Error(), "918") {
		t.Errorf("got %v, want an error at 918", err)
	}
}

func TestPacketCutAtAnyPoint(t *testing.T) {
	want := samplePacket()
	whole := encodePacket(want)
	var packets PacketReader
	for n := range whole {
		wantErr := io.ErrUnexpectedEOF
		if n == 0 {
			wantErr = io.EOF
		}
		if _, err := packets.Read(bytes.NewReader(whole[:n])); !errors.Is(err, wantErr) {
			t.Fatalf("cut at %d: got %v, want %v", n, err, wantErr)
		}
	}
	if got, err := packets.Read(bytes.NewReader(whole)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}

func TestFalseLengthsAllocateLittle(t *testing.T) {
	for name, c := range map[string]struct {
		input []byte
		want  error
	}{
		"large":           {Header{}.Append(nil, 0, MaxPacketSize-100), io.ErrUnexpectedEOF},
		"too large":       {Header{}.Append(nil, 0, MaxPacketSize), ErrBadPacket},
		"no payload":      {make([]byte, lengthsSize), ErrBadPacket},
		"data overflows":  {Header{}.Append(nil, -100, 100), ErrBadPacket},
		"negative offset": {Header{Offset: -1}.Append(nil, 0, 0), ErrBadPacket},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := new(PacketReader).Read(bytes.NewReader(c.input))
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, c.want) || allocated > 1<<20 {
			t.Errorf("%s: got %v after allocating %d bytes, want %v", name, err, allocated, c.want)
		}
	}
}

// FuzzPacketReader checks that whatever is read is read again after encoding.
func FuzzPacketReader(f *testing.F) {
	f.Add(encodePacket(samplePacket()))
	f.Add(encodePacket(Packet{Header: Header{Seqno: HeartbeatSeqno, Last: true}}))
	f.Fuzz(func(t *testing.T, input []byte) {
		first, err := new(PacketReader).Read(bytes.NewReader(input))
		if err != nil {
			return
		}
		if crc32c.Verify(first.Data, first.Sums, 0) == nil && !bytes.Equal(first.Sums, crc32c.AppendSums(nil, first.Data)) {
			t.Errorf("wrong sums were accepted in %v", first)
		}
		if second, err := new(PacketReader).Read(bytes.NewReader(encodePacket(first))); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%v came back as %v, %v", first, second, err)
		}
	})
}
