package datanode

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

const (
	testID, testStamp = 7, 100
	ok, failed        = hdfspb.Status_SUCCESS, hdfspb.Status_ERROR
)

var (
	crc32c   = datatransfer.Checksum{Type: hdfspb.ChecksumType_CHECKSUM_CRC32C, ChunkSize: 16}
	testData = []byte("It is a truth that every chunk of a block has a sum of its own, even the last.")
)

type testCluster []*Node

func (testCluster) HasBlock(id uint64) bool { return id == testID }

func (c testCluster) DataNode(uuid string) *Node {
	if i := slices.IndexFunc(c, func(n *Node) bool { return n.UUID() == uuid }); i >= 0 {
		return c[i]
	}
	return nil
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// startNodes starts a node for each folder, or in memory for "".
func startNodes(t testing.TB, dirs ...string) testCluster {
	c := make(testCluster, len(dirs))
	for i, dir := range dirs {
		var err error
		c[i], err = Open(Config{UUID: fmt.Sprint(i), Host: "127.0.0.1", Dir: dir, PeerTimeout: time.Millisecond})
		check(t, err, c[i].Start(c))
		t.Cleanup(func() { check(t, c[i].Close()) })
	}
	return c
}

func writeOp(stage hdfspb.WriteStage, checksum datatransfer.Checksum, targets ...*Node) *hdfspb.WriteBlockOp {
	op := &hdfspb.WriteBlockOp{
		Header: testHeader(), Stage: &stage, Checksum: checksum.Proto(), LatestGenerationStamp: new(uint64(testStamp)),
		PipelineSize: new(uint32), MinBytesReceived: new(int64), MaxBytesReceived: new(int64),
	}
	for _, node := range targets {
		op.Targets = append(op.Targets, node.Info())
	}
	return op
}

func testHeader() *hdfspb.ClientHeader {
	block := &hdfspb.ExtendedBlock{PoolId: new(""), BlockId: new(uint64(testID)), GenerationStamp: new(uint64(testStamp))}
	return &hdfspb.ClientHeader{Base: &hdfspb.BaseHeader{Block: block}, ClientName: new("c")}
}

type testWriter struct {
	t        *testing.T
	conn     *bufio.ReadWriter
	checksum datatransfer.Checksum
	response hdfspb.BlockOpResponse
}

// write starts a write at the end of the first node's replica.
func (c testCluster) write(t *testing.T, stage hdfspb.WriteStage, checksum datatransfer.Checksum) *testWriter {
	r, _ := c[0].Replica(testID)
	return c.writeAt(t, r.Length, stage, checksum)
}

func (c testCluster) writeAt(t *testing.T, offset int64, stage hdfspb.WriteStage, checksum datatransfer.Checksum) *testWriter {
	op := writeOp(stage, checksum, c[1:]...)
	op.MinBytesReceived = &offset
	conn, err := net.Dial("tcp", c[0].Addr())
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	w := &testWriter{t: t, conn: bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn)), checksum: checksum}
	check(t, datatransfer.WriteOp(w.conn.Writer, datatransfer.OpWriteBlock, op),
		w.conn.Flush(), datatransfer.ReadMessage(w.conn.Reader, &w.response))
	return w
}

func encodePacket(offset int, data, sums []byte) []byte {
	return slices.Concat(datatransfer.Header{Offset: int64(offset)}.Append(nil, len(sums), len(data)), sums, data)
}

func (w *testWriter) sendPacket(packet []byte, want ...hdfspb.Status) {
	w.t.Helper()
	var ack hdfspb.PipelineAck
	_, err := w.conn.Write(packet)
	check(w.t, err, w.conn.Flush(), datatransfer.ReadMessage(w.conn.Reader, &ack))
	if !slices.Equal(ack.Replies, want) {
		w.t.Fatalf("got the replies %v, want %v", ack.Replies, want)
	}
}

// send sends a range of testData.
func (w *testWriter) send(from, to int, want ...hdfspb.Status) {
	w.t.Helper()
	w.sendPacket(encodePacket(from, testData[from:to], w.checksum.AppendSums(nil, testData[from:to])), want...)
}

func wantReplica(t *testing.T, n *Node, length int) {
	t.Helper()
	var got bytes.Buffer
	r, _ := n.Replica(testID)
	check(t, n.WriteBlockTo(&got, Block{testID, testStamp, r.Length}, 0))
	if !bytes.Equal(got.Bytes(), testData[:length]) || r.Corrupt {
		t.Fatalf("the replica holds %q, want %q", &got, testData[:length])
	}
}

func TestOverlappingPacketsOfAnyChecksumTypeAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		c, stage := startNodes(t, "", t.TempDir()), hdfspb.WriteStage_SETUP_CREATE
		for length := 0; length < len(testData); stage = hdfspb.WriteStage_SETUP_STREAMING_RECOVERY {
			w := c.write(t, stage, datatransfer.Checksum{Type: hdfspb.ChecksumType(random.IntN(3)), ChunkSize: 16})
			for range 2 {
				from, to := max(0, length-random.IntN(2)*random.IntN(20)), min(len(testData), length+random.IntN(40))
				w.send(from, to, ok, ok)
				length = to
				wantReplica(t, c[0], length)
				wantReplica(t, c[1], length)
			}
		}
	}
}

func TestAckBlamesTheNodeThatFailed(t *testing.T) {
	for name, fault := range map[string]func(*Node){"stop": (*Node).Stop, "hang": (*Node).Hang, "fence": func(n *Node) { n.Fence(testID) }} {
		t.Run(name, func(t *testing.T) {
			c := startNodes(t, "", "", "")
			w := c.write(t, hdfspb.WriteStage_SETUP_CREATE, crc32c)
			w.send(0, 16, ok, ok, ok)
			fault(c[1])
			w.send(16, 32, ok, failed)
			wantReplica(t, c[2], 16)
		})
	}
}

func TestSetUpNamesTheFirstBadLink(t *testing.T) {
	c := startNodes(t, "", "", "")
	c[2].Stop()
	if r := &c.write(t, hdfspb.WriteStage_SETUP_CREATE, crc32c).response; r.GetStatus() != failed || r.GetFirstBadLink() != c[2].Addr() {
		t.Errorf("got %v", r)
	}
}

func TestBadWritesChangeNothing(t *testing.T) {
	c := startNodes(t, t.TempDir())
	c.write(t, hdfspb.WriteStage_SETUP_CREATE, crc32c).send(0, 16, ok)
	c.write(t, hdfspb.WriteStage_SETUP_APPEND, crc32c).sendPacket(encodePacket(16, []byte("x"), []byte("sums")), hdfspb.Status_ERROR_CHECKSUM)
	c.write(t, hdfspb.WriteStage_SETUP_APPEND, crc32c).send(32, 48, failed)
	for _, w := range []*testWriter{
		c.write(t, hdfspb.WriteStage_SETUP_CREATE, crc32c),
		c.write(t, hdfspb.WriteStage_SETUP_APPEND, datatransfer.Checksum{}),
		c.writeAt(t, 15, hdfspb.WriteStage_SETUP_APPEND, crc32c),
		c.writeAt(t, 17, hdfspb.WriteStage_SETUP_APPEND, crc32c),
	} {
		if w.response.GetStatus() != failed {
			t.Errorf("got %v", &w.response)
		}
	}
	wantReplica(t, c[0], 16)
}

func TestAppendDoesNotHideDamageInTheLastChunk(t *testing.T) {
	c := startNodes(t, "")
	w := c.write(t, hdfspb.WriteStage_SETUP_CREATE, crc32c)
	w.send(0, 5, ok)
	check(t, c[0].Damage(testID))
	w.send(5, 9, ok)
	if err := c[0].WriteBlockTo(io.Discard, Block{testID, testStamp, 9}, 0); !errors.Is(err, datatransfer.ErrChecksum) {
		t.Errorf("got %v", err)
	}
}

func TestSealShutsOutAWriterThatCameBack(t *testing.T) {
	c := startNodes(t, t.TempDir())
	c.write(t, hdfspb.WriteStage_SETUP_CREATE, crc32c).send(0, 16, ok)
	c[0].Fence(testID)
	c.write(t, hdfspb.WriteStage_SETUP_STREAMING_RECOVERY, crc32c).send(16, 32, ok)
	if c[0].Seal(Block{testID, testStamp + 1, 16}) == nil {
		t.Error("a replica of 32 bytes was sealed at 16")
	}
	w := c.write(t, hdfspb.WriteStage_SETUP_STREAMING_RECOVERY, crc32c)
	check(t, c[0].Seal(Block{testID, testStamp + 1, 32}))
	w.send(32, 48, failed)
	wantReplica(t, c[0], 32)
}

var errNoSync = errors.New("cannot sync")

type (
	unsyncableVolume  struct{ volume }
	unsyncableContent struct{ content }
)

func (v unsyncableVolume) create(r *replica, checksum datatransfer.Checksum) (content, error) {
	created, err := v.volume.create(r, checksum)
	return unsyncableContent{created}, err
}

func (unsyncableContent) sync() error { return errNoSync }

func TestCopyCountsOnlyOnceItIsOnDisk(t *testing.T) {
	c, whole := startNodes(t, "", ""), Block{testID, testStamp, 16}
	c[1].volume = unsyncableVolume{c[1].volume}
	c[:1].write(t, hdfspb.WriteStage_SETUP_CREATE, crc32c).send(0, 16, ok)
	err := c[0].Copy(whole, c[1], whole)
	if r, _ := c[1].Replica(testID); !errors.Is(err, errNoSync) || r.Stamp != 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

// A crash may come between a packet's data and its sums, or within the data.
func TestRepairKeepsWhatWasAcknowledged(t *testing.T) {
	for _, acked := range []int{0, 5, 16, 21} {
		for _, written := range []int{acked, acked + 1, 32, 40} {
			dir := t.TempDir()
			before := startNodes(t, dir)
			before.write(t, hdfspb.WriteStage_SETUP_CREATE, crc32c).send(0, acked, ok)
			before[0].Stop()
			check(t, os.WriteFile(filepath.Join(dir, dataName(testID)), testData[:written], 0o600))

			after := startNodes(t, dir)
			after[0].Repair(testID)
			wantReplica(t, after[0], acked)
			after.write(t, hdfspb.WriteStage_SETUP_APPEND, crc32c).send(acked, len(testData), ok)
			wantReplica(t, after[0], len(testData))
		}
	}
}

// FuzzTransferPort checks that whatever a client sends, a replica matches its sums.
func FuzzTransferPort(f *testing.F) {
	var write, read bytes.Buffer
	w := bufio.NewWriter(&write)
	check(f, datatransfer.WriteOp(w, datatransfer.OpWriteBlock, writeOp(hdfspb.WriteStage_SETUP_CREATE, crc32c)), w.Flush())
	write.Write(encodePacket(0, testData, crc32c.AppendSums(nil, testData)))
	w.Reset(&read)
	check(f, datatransfer.WriteOp(w, datatransfer.OpBlockChecksum, &hdfspb.BlockChecksumOp{Header: testHeader().Base}),
		datatransfer.WriteOp(w, datatransfer.OpReadBlock, &hdfspb.ReadBlockOp{Header: testHeader(), Offset: new(int64(3)), Length: new(int64(20))}), w.Flush())
	f.Add(write.Bytes(), read.Bytes())
	n := startNodes(f, "")[0]
	f.Fuzz(func(t *testing.T, first, second []byte) {
		for _, sent := range [][]byte{first, second} {
			pipe, _ := net.Pipe()
			n.serveTransfers(n.run.Load(), replayedConn{pipe, bytes.NewReader(sent)})
			pipe.Close()
		}
		r, found := n.Replica(testID)
		if found {
			check(t, n.WriteBlockTo(io.Discard, Block{testID, r.Stamp, r.Length}, 0))
		}
		n.Delete(testID)
	})
}

type replayedConn struct {
	net.Conn
	in io.Reader
}

func (c replayedConn) Read(p []byte) (int, error) { return c.in.Read(p) }
func (replayedConn) Write(p []byte) (int, error)  { return len(p), nil }
func (replayedConn) SetDeadline(time.Time) error  { return nil }
