package hdfsfs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"syscall"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// CreateOptions describes a new file. The zero value makes one with the usual
// settings, in a folder that exists, and fails if the name is taken.
type CreateOptions struct {
	// Overwrite deletes a file that is in the way at once. To keep the old file
	// until the new one is whole, write under another name and [Client.Replace].
	Overwrite bool
	// Parents makes missing folders.
	Parents bool
	// Perm is 0o666 by default. The umask applies to it.
	Perm fs.FileMode
	// Replication and BlockSize default to dfs.replication and dfs.blocksize, and
	// if those are not set, to the NameNode's.
	Replication int
	BlockSize   int64
	// SyncBlocks puts each block on disk as it ends.
	SyncBlocks bool
	// LazyPersist lets DataNodes keep the file in memory for a while.
	LazyPersist bool
}

// Create makes a file and opens it for writing. When ctx ends, the writer is aborted.
func (c *Client) Create(ctx context.Context, name string, options CreateOptions) (*Writer, error) {
	return query(c, "create", name, func(abs string) (*Writer, error) {
		request, err := c.createRequest(ctx, abs, options)
		if err != nil {
			return nil, err
		}
		if size, chunk := request.GetBlockSize(), int64(c.writing.checksum.ChunkSize); size <= 0 || size%chunk != 0 {
			return nil, c.refuseBlockSize(ctx, request, chunk)
		}
		status, err := c.create(ctx, request, options.Overwrite)
		if err != nil {
			return nil, err
		}
		s := c.newStream(abs, status)
		s.syncBlocks, s.lazyPersist = options.SyncBlocks, options.LazyPersist
		return newWriter(ctx, name, s), nil
	})
}

// refuseBlockSize lets the NameNode object first, as Java's client does.
func (c *Client) refuseBlockSize(ctx context.Context, request *hdfspb.CreateRequest, chunk int64) error {
	if _, err := c.create(ctx, request, false); err == nil {
		_ = c.Remove(ctx, request.GetPath())
	} else if !errors.Is(err, fs.ErrExist) && request.GetBlockSize() > 0 {
		return err
	}
	return fmt.Errorf("%w: the block size %d is not a multiple of dfs.bytes-per-checksum (%d)", fs.ErrInvalid, request.GetBlockSize(), chunk)
}

func (c *Client) createRequest(ctx context.Context, abs string, options CreateOptions) (*hdfspb.CreateRequest, error) {
	defaults, err := c.writeDefaults(ctx)
	if err != nil {
		return nil, err
	}
	replication := cmp.Or(options.Replication, c.writing.replication, defaults.Replication)
	blockSize := cmp.Or(options.BlockSize, c.writing.blockSize, defaults.BlockSize)
	flags := hdfspb.CreateFlag_CREATE
	if options.LazyPersist {
		flags |= hdfspb.CreateFlag_LAZY_PERSIST
	}
	perm := cmp.Or(options.Perm, 0o666)
	return &hdfspb.CreateRequest{
		Path: &abs, ClientName: &c.name, Flags: new(uint32(flags)), CreateParent: &options.Parents,
		Masked: permissionOf(perm &^ c.umask), Unmasked: permissionOf(perm),
		Replication: new(uint32(replication)), BlockSize: &blockSize,
	}, checkReplication(replication)
}

// writeDefaults also refuses a cluster to whose DataNodes nothing can be sent.
func (c *Client) writeDefaults(ctx context.Context) (ServerDefaults, error) {
	defaults, err := c.ServerDefaults(ctx)
	if defaults.EncryptDataTransfer {
		err = errEncryptedTransfer
	}
	return defaults, cmp.Or(err, c.checkPlain(nil, nil))
}

// create learns only from the new file whether it would be erasure-coded. So it
// overwrites nothing until it has asked.
func (c *Client) create(ctx context.Context, request *hdfspb.CreateRequest, overwrite bool) (*hdfspb.FileStatus, error) {
	var response hdfspb.FileStatusResponse
	err := c.call(ctx, "create", request, &response)
	if overwrite && (errors.Is(err, fs.ErrExist) || errors.Is(err, ErrBusy)) {
		if err := c.checkReplicated(ctx, path.Dir(request.GetPath())); err != nil {
			return nil, err
		}
		*request.Flags |= uint32(hdfspb.CreateFlag_OVERWRITE)
		err = c.call(ctx, "create", request, &response)
	}
	switch {
	case isException(err, "UnknownCryptoProtocolVersionException"):
		return nil, unsupported("files in an encryption zone are not supported")
	case err != nil:
		return nil, err
	case response.Status == nil:
		return nil, errors.New("the NameNode did not describe the new file")
	}
	if err := c.checkPlain(response.Status.Encryption, response.Status.ErasureCoding); err != nil {
		return nil, errors.Join(err, c.Remove(ctx, request.GetPath()))
	}
	return response.Status, nil
}

func (c *Client) checkReplicated(ctx context.Context, dir string) error {
	info, err := c.stat(ctx, dir)
	if err != nil {
		return err
	}
	return c.checkPlain(nil, info.status.ErasureCoding)
}

// WriteFile makes a file that holds data.
func (c *Client) WriteFile(ctx context.Context, name string, data []byte, options CreateOptions) error {
	w, err := c.Create(ctx, name, options)
	if err != nil {
		return err
	}
	_, _ = w.Write(data) // Close repeats the error
	return w.Close()
}

// AppendOptions says how to add to a file. The zero value fills up its last block.
type AppendOptions struct {
	// NewBlock starts a block instead. Hadoop 2.6 ignores it.
	NewBlock bool
}

// Append opens a file that exists, to write at its end. When ctx ends, the writer is aborted.
func (c *Client) Append(ctx context.Context, name string, options AppendOptions) (*Writer, error) {
	return query(c, "append", name, func(abs string) (*Writer, error) {
		if _, err := c.writeDefaults(ctx); err != nil {
			return nil, err
		}
		info, err := c.stat(ctx, abs)
		if err != nil {
			return nil, err
		} else if info.IsDir() {
			return nil, syscall.EISDIR
		}
		if err := c.checkPlain(info.status.Encryption, info.status.ErasureCoding); err != nil {
			return nil, err
		}
		flags := hdfspb.CreateFlag_APPEND
		if options.NewBlock {
			flags |= hdfspb.CreateFlag_NEW_BLOCK
		}
		var response hdfspb.AppendResponse
		if err := c.call(ctx, "append", &hdfspb.AppendRequest{Path: &abs, ClientName: &c.name, Flags: new(uint32(flags))}, &response); err != nil {
			return nil, err
		}
		// Hadoop 2.6 sends no status.
		s := c.newStream(abs, cmp.Or(response.Status, info.status))
		s.resume(response.Block, options.NewBlock && response.Status != nil)
		return newWriter(ctx, name, s), nil
	})
}
