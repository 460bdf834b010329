package seqtool

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gohadoop/gohadoop/seqfile"
)

// Info prints a file's header.
func (t *Tool) Info(ctx context.Context, location string, asJSON bool) error {
	in, err := t.openOne(ctx, location)
	if err != nil {
		return err
	}
	defer in.Close()
	h, err := seqfile.ReadHeader(in, t.readerOptions(in.name))
	if err != nil {
		return err
	}
	if asJSON {
		return t.printHeaderJSON(h)
	}
	text := fmt.Appendf(nil, "version:      %d\nkey class:    %s\nvalue class:  %s\ncompression:  %v\n",
		h.Version, printable(h.KeyClass), printable(h.ValueClass), h.Compression)
	if h.Codec != "" {
		text = fmt.Appendf(text, "codec:        %s\n", printable(h.Codec))
	}
	for _, name := range slices.Sorted(maps.Keys(h.Metadata)) {
		text = fmt.Appendf(text, "metadata:     %s=%s\n", printable(name), printable(h.Metadata[name]))
	}
	return t.print(text)
}

// printable quotes text that would otherwise break the listing, or drive the terminal.
func printable(s string) string {
	if strings.ContainsFunc(s, unicode.IsControl) {
		return strconv.Quote(s)
	}
	return s
}

func (t *Tool) printHeaderJSON(h seqfile.Header) error {
	if h.Metadata == nil {
		h.Metadata = map[string]string{}
	}
	encoder := json.NewEncoder(t.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Version     int                 `json:"version"`
		KeyClass    string              `json:"keyClass"`
		ValueClass  string              `json:"valueClass"`
		Compression seqfile.Compression `json:"compression"`
		Codec       string              `json:"codec,omitempty"`
		Metadata    map[string]string   `json:"metadata"`
	}(h))
}

// Count prints how many records the files hold in all. It prints no number if any is unreadable.
func (t *Tool) Count(ctx context.Context, locations []string) error {
	var total int64
	err := t.eachInput(ctx, locations, func(in *input) error {
		r, err := seqfile.NewReader(in, t.readerOptions(in.name))
		if err != nil {
			return err
		}
		var count int64
		for r.Next() {
			count++
		}
		if total += count; r.Err() != nil {
			return fmt.Errorf("%w (after %d records)", r.Err(), count)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return t.print(fmt.Appendln(nil, total))
}
