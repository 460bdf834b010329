package hdfsfs

import (
	"slices"
	"sync"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// suspects are the DataNodes that have failed lately. The NameNode goes on offering
// a dead node for ten minutes, and without this list each file would wait for it.
type suspects struct {
	mu   sync.Mutex
	list []suspect
}

type suspect struct {
	node  *hdfspb.DatanodeInfo
	until time.Time
}

func sameNode(a, b *hdfspb.DatanodeInfo) bool {
	return a.Id.GetTransferPort() == b.Id.GetTransferPort() && a.Id.GetIpAddr() == b.Id.GetIpAddr()
}

func (s *suspects) add(node *hdfspb.DatanodeInfo, period time.Duration) {
	s.remove(node)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.list = append(s.list, suspect{node, time.Now().Add(period)})
}

func (s *suspects) remove(node *hdfspb.DatanodeInfo) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.list = slices.DeleteFunc(s.list, func(other suspect) bool { return sameNode(other.node, node) })
}

func (s *suspects) all() []*hdfspb.DatanodeInfo {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.list = slices.DeleteFunc(s.list, func(other suspect) bool { return time.Now().After(other.until) })
	return convert(s.list, func(other suspect) *hdfspb.DatanodeInfo { return other.node })
}

// last returns the nodes with the suspects at the end.
func (s *suspects) last(nodes []*hdfspb.DatanodeInfo) []*hdfspb.DatanodeInfo {
	avoid := s.all()
	if len(avoid) == 0 {
		return nodes
	}
	var trusted, doubted []*hdfspb.DatanodeInfo
	for _, node := range nodes {
		if slices.ContainsFunc(avoid, func(other *hdfspb.DatanodeInfo) bool { return sameNode(other, node) }) {
			doubted = append(doubted, node)
		} else {
			trusted = append(trusted, node)
		}
	}
	return append(trusted, doubted...)
}
