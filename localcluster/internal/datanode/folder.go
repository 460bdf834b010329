package datanode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/disk"
)

// A replica in a folder is two files, as in Hadoop, and no name comes from a client:
//
//	SHELF/blk_ID             the data
//	SHELF/blk_ID_STAMP.meta  version (2 bytes) | checksum type (1) | chunk size (4) | sums
const (
	metaVersion    = 1
	metaHeaderSize = 7

	blocksPerShelf = 1024
	shelves        = 256
)

type folderVolume struct{ root *os.Root }

func dataName(id uint64) string {
	return strconv.FormatUint(id/blocksPerShelf%shelves, 10) + "/blk_" + strconv.FormatUint(id, 10)
}

func metaName(id, stamp uint64) string {
	return dataName(id) + "_" + strconv.FormatUint(stamp, 10) + ".meta"
}

// openFolder returns the volume with the replicas that it holds.
func openFolder(dir string) (folderVolume, map[uint64]*replica, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return folderVolume{}, nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return folderVolume{}, nil, err
	}
	v, replicas := folderVolume{root}, map[uint64]*replica{}
	entries, err := os.ReadDir(dir)
	for _, shelf := range entries {
		if shelf.IsDir() {
			err = errors.Join(err, v.scan(shelf.Name(), replicas))
		}
	}
	if err != nil {
		root.Close()
	}
	return v, replicas, err
}

// scan adds a shelf's replicas. It removes a file whose partner is missing,
// which a crash left while the replica was being made or deleted.
func (v folderVolume) scan(shelf string, replicas map[uint64]*replica) error {
	entries, err := os.ReadDir(filepath.Join(v.root.Name(), shelf))
	if err != nil {
		return err
	}
	lengths, stamps := map[uint64]int64{}, map[uint64]uint64{}
	for _, entry := range entries {
		idText, stampText, _ := strings.Cut(strings.TrimPrefix(entry.Name(), "blk_"), "_")
		id, _ := strconv.ParseUint(idText, 10, 64)
		stamp, _ := strconv.ParseUint(strings.TrimSuffix(stampText, ".meta"), 10, 64)
		switch shelf + "/" + entry.Name() {
		case metaName(id, stamp):
			stamps[id] = stamp
		case dataName(id):
			info, err := entry.Info()
			if err != nil {
				return err
			}
			lengths[id] = info.Size()
		}
	}
	for id, length := range lengths {
		if stamp, ok := stamps[id]; ok {
			replicas[id] = &replica{id: id, stamp: stamp, length: length}
			delete(stamps, id)
		} else {
			err = errors.Join(err, v.root.Remove(dataName(id)))
		}
	}
	for id, stamp := range stamps {
		err = errors.Join(err, v.root.Remove(metaName(id, stamp)))
	}
	return err
}

func (v folderVolume) openFiles(r *replica, flag int) (*folderContent, error) {
	data, err := v.root.OpenFile(dataName(r.id), flag, 0o600)
	if err != nil {
		return nil, err
	}
	meta, err := v.root.OpenFile(metaName(r.id, r.stamp), flag, 0o600)
	if err != nil {
		data.Close()
		return nil, err
	}
	return &folderContent{data: data, meta: meta}, nil
}

func (v folderVolume) create(r *replica, checksum datatransfer.Checksum) (content, error) {
	const flag = os.O_RDWR | os.O_CREATE | os.O_TRUNC
	f, err := v.openFiles(r, flag)
	if errors.Is(err, fs.ErrNotExist) {
		if err = v.root.MkdirAll(path.Dir(dataName(r.id)), 0o700); err == nil {
			f, err = v.openFiles(r, flag)
		}
	}
	if err != nil {
		return nil, err
	}
	f.kind = checksum
	header := binary.BigEndian.AppendUint32([]byte{0, metaVersion, byte(checksum.Type)}, uint32(checksum.ChunkSize))
	if _, err := f.meta.WriteAt(header, 0); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (v folderVolume) open(r *replica, write bool) (content, error) {
	flag := os.O_RDONLY
	if write {
		flag = os.O_RDWR
	}
	f, err := v.openFiles(r, flag)
	if err != nil {
		return nil, err
	}
	var header [metaHeaderSize]byte
	if _, err = f.meta.ReadAt(header[:], 0); err == nil {
		f.kind, err = datatransfer.NewChecksum(hdfspb.ChecksumType(header[2]), binary.BigEndian.Uint32(header[3:]))
	}
	if err != nil {
		f.close()
		return nil, fmt.Errorf("%w: the header of %s: %w", datatransfer.ErrChecksum, f.meta.Name(), err)
	}
	return f, nil
}

// restamp syncs the new name, or a loss of power could leave the journal with a
// stamp that no replica has.
func (v folderVolume) restamp(r *replica, stamp uint64) error {
	if err := v.root.Rename(metaName(r.id, r.stamp), metaName(r.id, stamp)); err != nil {
		return err
	}
	return disk.SyncDir(filepath.Join(v.root.Name(), path.Dir(dataName(r.id))))
}

func (v folderVolume) remove(r *replica) error {
	return errors.Join(v.root.Remove(metaName(r.id, r.stamp)), v.root.Remove(dataName(r.id)))
}

func (v folderVolume) space(int64) (size, free int64) {
	size, free, _ = disk.Space(v.root.Name()) // a folder that has gone has no space
	return size, free
}

func (v folderVolume) close() error { return v.root.Close() }

type folderContent struct {
	kind       datatransfer.Checksum
	data, meta *os.File
	named      bool // whether the files' names have been synced
}

func (f *folderContent) checksum() datatransfer.Checksum { return f.kind }

func (f *folderContent) readData(p []byte, offset int64) error {
	_, err := f.data.ReadAt(p, offset)
	return err
}

func (f *folderContent) readSums(p []byte, offset int64) error {
	_, err := f.meta.ReadAt(p, metaHeaderSize+offset)
	return err
}

func (f *folderContent) send(w io.Writer, head []byte, offset, n int64) error {
	if _, err := w.Write(head); err != nil {
		return err
	}
	if _, err := f.data.Seek(offset, io.SeekStart); err != nil {
		return err
	}
	_, err := io.CopyN(w, f.data, n) // sendfile, where the system has it
	return err
}

// write puts the data first, so that after a crash every sum has its data.
func (f *folderContent) write(data []byte, offset int64, sums []byte, sumsOffset int64) error {
	if _, err := f.data.WriteAt(data, offset); err != nil {
		return err
	}
	_, err := f.meta.WriteAt(sums, metaHeaderSize+sumsOffset)
	return err
}

func (f *folderContent) flip(offset int64) error {
	var b [1]byte
	if err := f.readData(b[:], offset); err != nil {
		return err
	}
	_, err := f.data.WriteAt([]byte{^b[0]}, offset)
	return err
}

func (f *folderContent) sync() error {
	err := errors.Join(disk.SyncData(f.data), disk.SyncData(f.meta))
	if err == nil && !f.named {
		f.named = true
		shelf := filepath.Dir(f.data.Name())
		err = errors.Join(disk.SyncDir(shelf), disk.SyncDir(filepath.Dir(shelf)))
	}
	return err
}

func (f *folderContent) close() {
	f.data.Close()
	f.meta.Close()
}
