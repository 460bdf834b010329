package conf

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// A Reader gives settings as typed values, with variables expanded. A getter returns its default
// if the key is not set, and also if the value is malformed; the first such fault is kept for Err,
// so that a caller reads all that it needs and checks once. It is safe for concurrent use.
type Reader struct {
	c   *Configuration
	err atomic.Pointer[error]
}

// Reader returns a new Reader of c. It copies nothing, and sees later changes to c.
func (c *Configuration) Reader() *Reader { return &Reader{c: c} }

// Err returns the first fault that a getter met, or nil.
func (r *Reader) Err() error {
	if err := r.err.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *Reader) fail(err error) { r.err.CompareAndSwap(nil, &err) }

func (r *Reader) lookup(key string) (string, bool) {
	value, ok, err := r.c.Lookup(key)
	if err != nil {
		r.fail(err)
	}
	return value, ok && err == nil
}

// Has reports whether key is set, even to the empty string.
func (r *Reader) Has(key string) bool {
	_, ok := r.c.raw(key)
	return ok
}

// String returns the value with any white space round it, as a separator needs.
func (r *Reader) String(key, def string) string {
	if value, ok := r.lookup(key); ok {
		return value
	}
	return def
}

// Trimmed returns the value without the white space round it.
func (r *Reader) Trimmed(key, def string) string {
	if value, ok := r.lookup(key); ok {
		return trim(value)
	}
	return def
}

// Strings splits the value at commas and line breaks, trims the items, and drops empty ones.
func (r *Reader) Strings(key string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(r.String(key, ""), func(c rune) bool { return c == ',' || c == '\n' }) {
		if item = trim(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Bool reads true or false, in any case. An empty value gives the default.
func (r *Reader) Bool(key string, def bool) bool {
	return get(r, key, def, "true or false", func(s string) (bool, bool) {
		s = strings.ToLower(s)
		return s == "true" || s == "" && def, s == "true" || s == "false" || s == ""
	})
}

// Int reads a decimal number, or a hexadecimal one after 0x, that fits in Java's 32-bit int.
func (r *Reader) Int(key string, def int) int {
	return get(r, key, def, "a whole number that fits in 32 bits", func(s string) (int, bool) {
		n, ok := parseInteger(s, 32)
		return int(n), ok
	})
}

// Int64 reads a decimal number, or a hexadecimal one after 0x.
func (r *Reader) Int64(key string, def int64) int64 {
	return get(r, key, def, "a whole number that fits in 64 bits", func(s string) (int64, bool) {
		return parseInteger(s, 64)
	})
}

// Float reads a number as Java writes it, such as 0.8, 0.8f or 1.0E-4.
func (r *Reader) Float(key string, def float64) float64 {
	return get(r, key, def, "a number", parseFloat)
}

// Bytes reads a size: a whole number and perhaps one of k, m, g, t, p or e, in any case, for the
// powers of 1024.
func (r *Reader) Bytes(key string, def int64) int64 {
	return get(r, key, def, "a size such as 4096, 512k, 128m or 2g", func(s string) (int64, bool) {
		return parseScaled(s, sizeUnits, 1)
	})
}

// Duration reads a whole number and perhaps one of ns, us, ms, s, m, h or d, in any case. A bare
// number counts in unit.
func (r *Reader) Duration(key string, def, unit time.Duration) time.Duration {
	return get(r, key, def, "a time such as 500ms, 30s, 5m, 2h or 1d", func(s string) (time.Duration, bool) {
		n, ok := parseScaled(s, timeUnits, int64(unit))
		return time.Duration(n), ok
	})
}

func get[T any](r *Reader, key string, def T, expected string, parse func(string) (T, bool)) T {
	text, ok := r.lookup(key)
	if !ok {
		return def
	}
	if value, ok := parse(trim(text)); ok {
		return value
	}
	if isSecret(key) {
		r.fail(fmt.Errorf("setting %s: expected %s", key, expected))
	} else {
		r.fail(fmt.Errorf("setting %s: expected %s, but got %.100q", key, expected, text))
	}
	return def
}

// isSecret reports whether key's value must stay out of messages.
func isSecret(key string) bool {
	key = strings.ToLower(key)
	return slices.ContainsFunc(
		[]string{"pass", "secret", "credential", "token", "access.key", "account.key", "encryption.key", "encryption-key", "private"},
		func(word string) bool { return strings.Contains(key, word) })
}

func parseInteger(s string, bits int) (int64, bool) {
	base := 10
	if lower := strings.ToLower(s); strings.HasPrefix(lower, "0x") || strings.HasPrefix(lower, "-0x") {
		s, base = strings.Replace(lower, "0x", "", 1), 16
	}
	n, err := strconv.ParseInt(s, base, bits)
	return n, err == nil
}

func parseFloat(s string) (float64, bool) {
	if word := strings.TrimLeft(s, "+-"); word != "NaN" && word != "Infinity" {
		if strings.ContainsAny(s, "_nN") { // Go's own spellings: 1_000, inf and nan
			return 0, false
		}
		if s != "" && strings.ContainsAny(s[len(s)-1:], "fFdD") {
			s = s[:len(s)-1]
		}
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

type unit struct {
	suffix string
	scale  int64
}

var (
	sizeUnits = []unit{{"k", 1 << 10}, {"m", 1 << 20}, {"g", 1 << 30}, {"t", 1 << 40}, {"p", 1 << 50}, {"e", 1 << 60}}
	timeUnits = []unit{
		{"ns", 1}, {"us", int64(time.Microsecond)}, {"ms", int64(time.Millisecond)}, {"s", int64(time.Second)},
		{"m", int64(time.Minute)}, {"h", int64(time.Hour)}, {"d", int64(24 * time.Hour)},
	}
)

// parseScaled multiplies a number by the first of units whose suffix it has, or else by scale.
func parseScaled(s string, units []unit, scale int64) (int64, bool) {
	s = strings.ToLower(s)
	for _, u := range units {
		if number, ok := strings.CutSuffix(s, u.suffix); ok {
			s, scale = number, u.scale
			break
		}
	}
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil || scale <= 0 || n > math.MaxInt64/scale || n < math.MinInt64/scale {
		return 0, false
	}
	return n * scale, true
}
