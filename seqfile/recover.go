package seqfile

import (
	"errors"
	"math"

	"github.com/gohadoop/gohadoop/writable"
)

// A Skip is a part of a file that was left out because of damage.
type Skip struct {
	Start, End int64
	Cause      error
}

type recovery struct {
	report       func(Skip)
	keys, values *writable.Class
}

func newRecovery(h Header, report func(Skip)) *recovery {
	return &recovery{report, writable.ForClass(h.KeyClass), writable.ForClass(h.ValueClass)}
}

// checkRecord rejects a record that does not fit its classes. The format has no
// checksum, so a damaged length would otherwise pass rubbish off as a record.
func (r *Reader) checkRecord() bool {
	err := r.recovery.keys.Check(r.key)
	if err == nil {
		err = r.recovery.values.Check(r.value)
	}
	if err != nil {
		r.Reject(err)
	}
	return err == nil
}

// recover skips from a damaged record or block to the next sync, if that is wanted.
func (r *Reader) recover() bool {
	failure, ok := errors.AsType[*Error](r.failure)
	if !ok || r.recovery == nil || !isDamage(failure) {
		return false
	}
	r.unreadQueue()
	r.take(min(1, len(r.buffered())))
	if _, err := r.skipToSync(&r.sync, math.MaxInt64); err != nil {
		r.fail(err)
		return false
	}
	r.failure = nil
	r.recovery.report(Skip{r.offset, r.source.offset(), failure.Err})
	return true
}
