package streaming

import (
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/conf"
)

// A NamedOutput is a further output of a job, with types and a format of its own.
// A task that emits to it gets a file such as NAME-r-00000.
type NamedOutput[K, V any] struct {
	// Name may have slashes, to put the files in a folder.
	Name string
	// Format is [TextOutput] if nil.
	Format OutputFormat[K, V]
}

// Emit writes a record, from a mapper or a reducer. It is like [Context.Emit].
func (o NamedOutput[K, V]) Emit(t *Task, key K, value V) {
	if err := o.write(t, key, value); err != nil {
		t.runtime.Fail(err)
	}
}

func (o NamedOutput[K, V]) write(t *Task, key K, value V) error {
	if t.sampling {
		return nil
	}
	opened, ok := t.namedOutputs[o.Name]
	if !ok {
		if o.Name == "" {
			return fmt.Errorf("an output's name is empty, for the key %v", key)
		}
		if o.Format == nil {
			o.Format = TextOutput[K, V]()
		}
		named := *t
		named.outputName = o.Name
		var err error
		if opened, err = o.Format.Open(&named); err != nil {
			return err
		}
		t.namedOutputs[o.Name] = opened
	}
	writer, ok := opened.(RecordWriter[K, V])
	if !ok {
		return fmt.Errorf("two outputs of different types have the name %s", o.Name)
	}
	return writer.Write(key, value)
}

// closeOutputs ends a task's work, which has come to err.
func (t *Task) closeOutputs(err error, others ...io.Closer) error {
	if err != nil {
		t.runtime.Fail(t.finish(err))
	}
	for _, writer := range t.namedOutputs {
		others = append(others, writer)
	}
	for _, writer := range others {
		if err := writer.Close(); err != nil {
			t.runtime.Fail(err)
		}
	}
	return t.finish(nil)
}

// SplitOutput writes each record to the [NamedOutput] that name picks for it, in
// place of a part file.
func SplitOutput[K, V any](format OutputFormat[K, V], name func(key K, value V) string) OutputFormat[K, V] {
	return wrappedOutput[K, V]{format, func(t *Task) RecordWriter[K, V] {
		return writerFuncs[K, V]{write: func(key K, value V) error {
			return NamedOutput[K, V]{name(key, value), format}.write(t, key, value)
		}}
	}}
}

// LazyOutput is format, but a task that emits nothing leaves no empty file.
func LazyOutput[K, V any](format OutputFormat[K, V]) OutputFormat[K, V] {
	return wrappedOutput[K, V]{format, func(t *Task) RecordWriter[K, V] {
		var writer RecordWriter[K, V]
		return writerFuncs[K, V]{
			write: func(key K, value V) error {
				if writer == nil {
					opened, err := format.Open(t)
					if err != nil {
						return err
					}
					writer = opened
				}
				return writer.Write(key, value)
			},
			close: func() error {
				if writer == nil {
					return nil
				}
				return writer.Close()
			},
		}
	}}
}

// NullOutput drops every record.
func NullOutput[K, V any]() OutputFormat[K, V] {
	return wrappedOutput[K, V]{open: func(*Task) RecordWriter[K, V] {
		return writerFuncs[K, V]{write: func(K, V) error { return nil }}
	}}
}

// A wrappedOutput opens another format later, if at all.
type wrappedOutput[K, V any] struct {
	inner OutputFormat[K, V]
	open  func(*Task) RecordWriter[K, V]
}

func (f wrappedOutput[K, V]) Open(t *Task) (RecordWriter[K, V], error) { return f.open(t), nil }

func (f wrappedOutput[K, V]) check(settings *conf.Reader) error {
	if checked, ok := f.inner.(checkedFormat); ok {
		return checked.check(settings)
	}
	return nil
}

type writerFuncs[K, V any] struct {
	write func(K, V) error
	close func() error // may be nil
}

func (w writerFuncs[K, V]) Write(key K, value V) error { return w.write(key, value) }

func (w writerFuncs[K, V]) Close() error {
	if w.close == nil {
		return nil
	}
	return w.close()
}
