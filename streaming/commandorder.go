package streaming

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/keyfield"
	"github.com/gohadoop/gohadoop/internal/streamio"
	"github.com/gohadoop/gohadoop/writable"
)

const (
	partitionerSetting = "mapred.partitioner.class"
	comparatorSetting  = "mapreduce.job.output.key.comparator.class"
	groupingSetting    = "mapreduce.job.output.group.comparator.class"
)

// A commandOrder is how the map output of [Commands] is sorted and partitioned.
//
// Keys that do not sort as their bytes do cross the shuffle behind a sort key:
//
//	key     the sort key
//	value   | the record's key | its value | 4-byte length of the key |
//
// So the shuffle compares only bytes, and keys that compare equal are one group,
// in input order and each with its own spelling.
type commandOrder struct {
	// These make functions for one goroutine. They are nil where bytes will do.
	newSortKey func() streamio.Encoder
	newHash    func() func(key string) int32

	warnings []string
}

func newCommandOrder(keys streamio.Class, settings *conf.Reader) (*commandOrder, error) {
	o := &commandOrder{}
	if !keys.IsBare() {
		newOrder, err := keys.NewKeyOrder()
		if err != nil {
			return nil, err
		}
		o.newSortKey = func() streamio.Encoder { return newOrder().SortKey }
		o.newHash = func() func(string) int32 { return newOrder().Hash }
	}
	if err := o.readComparator(keys, settings); err != nil {
		return nil, err
	}
	return o, o.readPartitioner(keys, settings)
}

func (o *commandOrder) readComparator(keys streamio.Class, settings *conf.Reader) error {
	const optionsSetting = "mapreduce.partition.keycomparator.options"
	class, grouping := settings.Trimmed(comparatorSetting, ""), settings.Trimmed(groupingSetting, "")
	if grouping != "" && (hadoopClass(grouping) == "" || hadoopClass(grouping) != hadoopClass(class)) {
		return refusedClass(groupingSetting, grouping)
	}
	switch name := hadoopClass(class); {
	case class == "" || name == "Text$Comparator" && keys == streamio.Text:
		if settings.Has(optionsSetting) {
			o.warnings = append(o.warnings, fmt.Sprintf("%s has no effect without -D %s=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator", optionsSetting, comparatorSetting))
		}
		return nil
	case name != "KeyFieldBasedComparator":
		return refusedClass(comparatorSetting, class)
	case keys != streamio.Text:
		return fmt.Errorf("KeyFieldBasedComparator needs text, but the mapper's keys are %s", keys)
	}
	fields, err := o.parseFields(optionsSetting, settings.String(optionsSetting, ""), settings)
	if err == nil && !fields.IsEmpty() {
		o.newSortKey = func() streamio.Encoder {
			return func(dst []byte, key string) ([]byte, error) { return fields.AppendSortKey(dst, key), nil }
		}
	}
	return err
}

func (o *commandOrder) readPartitioner(keys streamio.Class, settings *conf.Reader) error {
	const optionsSetting, countSetting = "mapreduce.partition.keypartitioner.options", "num.key.fields.for.partition"
	switch class := settings.Trimmed(partitionerSetting, "HashPartitioner"); stockClass(class) {
	case "HashPartitioner":
		if settings.Has(optionsSetting) {
			o.warnings = append(o.warnings, optionsSetting+" has no effect without -partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner")
		}
		return nil
	case "KeyFieldBasedPartitioner":
	default:
		return refusedClass("-partitioner", class)
	}
	options := settings.String(optionsSetting, "")
	if count := settings.Int(countSetting, 0); count > 0 {
		options = fmt.Sprintf("-k1,%d", count)
	} else if settings.Has(countSetting) {
		options = ""
	}
	fields, err := o.parseFields(optionsSetting, options, settings)
	o.newHash = func() func(string) int32 {
		if keys == streamio.Text {
			return fields.Hash
		}
		toString := keys.ToString()
		var text []byte
		return func(key string) int32 {
			text, _ = toString(text[:0], key) // A key that cannot be printed hashes as an empty one.
			return fields.Hash(asString(text))
		}
	}
	return err
}

func (o *commandOrder) parseFields(setting, options string, settings *conf.Reader) (*keyfield.Selection, error) {
	fields, err := keyfield.Parse(options, settings.String("mapreduce.map.output.key.field.separator", "\t"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	for _, warning := range fields.Warnings {
		o.warnings = append(o.warnings, setting+": "+warning)
	}
	return fields, nil
}

// applyTo makes a plan's mapper and combiner emit to the shuffle in this order.
func (o *commandOrder) applyTo(plan *commandPlan) {
	if o.newHash != nil || o.newSortKey != nil {
		plan.newPartition = o.newPartition
	}
	if o.newSortKey == nil {
		return
	}
	inputs := slices.Clone(plan.mapper.inputs)
	for i, input := range inputs {
		inputs[i].run = func(c *Context[string, string], limit int64) error { return input.run(o.behindSortKeys(c), limit) }
	}
	plan.mapper.inputs = inputs
	if combine := plan.Combiner.task; combine != nil {
		plan.Combiner.task = func(c *Context[string, string], groups iter.Seq[*Group[string, string]]) error {
			return combine(o.behindSortKeys(c), groups)
		}
	}
}

func (o *commandOrder) behindSortKeys(c *Context[string, string]) *Context[string, string] {
	appendSortKey := o.newSortKey()
	var sortKey, record []byte
	return &Context[string, string]{c.Task, func(key, value string) {
		var err error
		if sortKey, err = appendSortKey(sortKey[:0], key); err != nil {
			c.runtime.Fail(fmt.Errorf("a map output key: %w", err))
			return
		}
		record = binary.BigEndian.AppendUint32(append(append(record[:0], key...), value...), uint32(len(key)))
		c.emit(asString(sortKey), asString(record))
	}}
}

// unpack returns the record that crossed the shuffle as key and value.
func (o *commandOrder) unpack(key, value string) (string, string) {
	if o.newSortKey == nil {
		return key, value
	}
	end := len(value) - 4
	size := binary.BigEndian.Uint32([]byte(value[end:]))
	return value[:size], value[size:end]
}

// record returns a group's current record.
func (o *commandOrder) record(g *Group[string, string]) (key, value string) {
	return o.unpack(g.key, g.value)
}

func (o *commandOrder) newPartition(reducers int) func(key, value string) int {
	hash := func(key string) int32 { return writable.HashBytes([]byte(key)) }
	if o.newHash != nil {
		hash = o.newHash()
	}
	return func(key, value string) int {
		key, _ = o.unpack(key, value)
		return int(uint32(hash(key)&0x7fffffff) % uint32(reducers))
	}
}
