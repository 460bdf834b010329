package localcluster

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"github.com/gohadoop/gohadoop/localcluster/internal/disk"
	"github.com/gohadoop/gohadoop/localcluster/internal/journal"
)

// A cluster's folder:
//
//	VERSION      the format's version and the cluster's id; written last
//	in_use.lock  locked by the process that has the folder
//	namenode/    the image and the journal
//	datanode-N/  replicas, for N from 0
const (
	formatVersion = 1
	versionLayout = "gohadoop cluster format %d\nid %x\n"

	versionName    = "VERSION"
	draftName      = "VERSION.new"
	lockName       = "in_use.lock"
	nameNodeName   = "namenode"
	dataNodePrefix = "datanode-"
	idSize         = 10
)

// folder has no dir for a cluster in memory.
type folder struct {
	dir       string
	id        []byte
	dataNodes int
	lock      *flock.Flock
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir, id: make([]byte, idSize)}
	rand.Read(f.id)
	if dir == "" {
		return f, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := f.survey(); err != nil {
		return nil, err
	}
	f.lock = flock.New(filepath.Join(dir, lockName))
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%s is in use by another cluster", dir)
	}
	err := f.readVersion()
	if errors.Is(err, fs.ErrNotExist) {
		err = f.format()
	}
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

// survey counts the DataNodes, and refuses a folder that holds something else.
func (f *folder) survey() error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	formatted, foreign := false, ""
	for _, entry := range entries {
		name := entry.Name()
		if number, ok := strings.CutPrefix(name, dataNodePrefix); ok {
			i, _ := strconv.Atoi(number)
			f.dataNodes = max(f.dataNodes, min(i+1, maxDataNodes))
		}
		switch name {
		case versionName:
			formatted = true
		case draftName, lockName, nameNodeName, "lost+found", ".DS_Store":
		default:
			foreign = name
		}
	}
	if !formatted && foreign != "" {
		return fmt.Errorf("%s is neither empty nor a cluster's folder: it holds %s, and no %s", f.dir, foreign, versionName)
	}
	return nil
}

func (f *folder) readVersion() error {
	name := filepath.Join(f.dir, versionName)
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	var version int
	fields, err := fmt.Sscanf(string(text), versionLayout, &version, &f.id)
	switch {
	case fields > 0 && version != formatVersion:
		return fmt.Errorf("%s has storage format %d, and this gohadoop reads only format %d", f.dir, version, formatVersion)
	case err != nil || len(f.id) != idSize:
		return fmt.Errorf("%s is not the version file of a gohadoop cluster", name)
	}
	return nil
}

func (f *folder) format() error {
	_, nameDir := f.nameNode()
	if err := journal.Format(nameDir); err != nil {
		return err
	}
	draft, err := os.Create(filepath.Join(f.dir, draftName))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(draft, versionLayout, formatVersion, f.id)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return errors.Join(os.Rename(draft.Name(), filepath.Join(f.dir, versionName)), disk.SyncDir(f.dir))
}

func (f *folder) nameNode() (blockPool, dir string) {
	return fmt.Sprintf("BP-%x", f.id), f.path(nameNodeName)
}

func (f *folder) dataNode(i int) (uuid, dir string) {
	return fmt.Sprintf("%x-%x-%x-%x-%012d", f.id[:4], f.id[4:6], f.id[6:8], f.id[8:], i), f.path(dataNodePrefix + strconv.Itoa(i))
}

func (f *folder) path(name string) string {
	if f.dir == "" {
		return ""
	}
	return filepath.Join(f.dir, name)
}

func (f *folder) close() error {
	if f.lock == nil {
		return nil
	}
	return f.lock.Close()
}
