package hdfsfs

import (
	"fmt"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

const (
	// defaultPacketSize costs both ends a quarter less than Hadoop's 64 KiB.
	defaultPacketSize = 512 << 10
	// defaultWindow is what Hadoop's 80 packets of 64 KiB come to.
	defaultWindow = 5 << 20
)

// writeConfig holds the settings for writers.
type writeConfig struct {
	// blockSize and replication are zero to take the server's.
	blockSize   int64
	replication int

	checksum datatransfer.Checksum
	packets  *datatransfer.PacketPool
	// window is how many packets may await acknowledgement.
	window int

	// blockRetries is how many more pipelines are tried for a new block.
	blockRetries int
	// recoveries is how often a pipeline is rebuilt without any progress.
	recoveries int
	// restartWait is how long a pipeline's only DataNode may take to restart.
	restartWait time.Duration
	replacement replacementPolicy
}

// replacementPolicy says when a DataNode that drops out of a pipeline is replaced.
type replacementPolicy struct {
	name       string
	bestEffort bool
}

func (p replacementPolicy) wants(replication, left int, appendedOrFlushed bool) bool {
	if p.name == "NEVER" || left >= replication {
		return false
	}
	return p.name == "ALWAYS" || replication >= 3 && (left <= replication/2 || appendedOrFlushed)
}

func readWriteConfig(r *conf.Reader) (w writeConfig, err error) {
	const replace = "dfs.client.block.write.replace-datanode-on-failure."
	w = writeConfig{
		blockSize:    r.Bytes("dfs.blocksize", 0),
		replication:  r.Int("dfs.replication", 0),
		blockRetries: r.Int("dfs.client.block.write.retries", 3),
		recoveries:   r.Int("dfs.client.pipeline.recovery.max-retries", 5),
		restartWait:  r.Duration("dfs.client.datanode-restart.timeout", 30*time.Second, time.Second),
		replacement:  replacementPolicy{strings.ToUpper(r.Trimmed(replace+"policy", "DEFAULT")), r.Bool(replace+"best-effort", true)},
	}
	if name := w.replacement.name; name != "DEFAULT" && name != "ALWAYS" && name != "NEVER" {
		return w, fmt.Errorf("%spolicy is %q, not DEFAULT, ALWAYS or NEVER", replace, name)
	}
	if !r.Bool(replace+"enable", true) {
		w.replacement.name = "NEVER"
	}

	name := r.Trimmed("dfs.checksum.type", "CRC32C")
	kind, known := hdfspb.ChecksumType_value["CHECKSUM_"+name]
	if !known {
		return w, fmt.Errorf("dfs.checksum.type is %q, not CRC32C, CRC32 or NULL", name)
	}
	if w.checksum, err = datatransfer.NewChecksum(hdfspb.ChecksumType(kind), uint32(r.Int("dfs.bytes-per-checksum", 512))); err != nil {
		return w, fmt.Errorf("dfs.bytes-per-checksum: %w", err)
	}
	packetSize := max(int(w.checksum.ChunkSize), r.Int("dfs.client-write-packet-size", defaultPacketSize))
	w.packets = datatransfer.NewPacketPool(w.checksum, packetSize)
	w.window = max(2, r.Int("dfs.client.write.max-packets-in-flight", defaultWindow/packetSize))
	return w, nil
}
