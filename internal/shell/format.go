package shell

import (
	"encoding/json"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
)

// size returns a number of bytes, or of anything else, as the verb's -h asks.
func (r *run) size(n int64) string {
	if r.has("h") {
		return binaryPrefix(n, "", 1)
	}
	return strconv.FormatInt(n, 10)
}

// binaryPrefix writes n in the largest power of 1024 that fits, with decimals unless that is exact.
func binaryPrefix(n int64, unit string, decimals int) string {
	sign, magnitude := "", uint64(n)
	if n < 0 {
		sign, magnitude = "-", -magnitude
	}
	if magnitude < 1024 {
		return strings.TrimSpace(strconv.FormatInt(n, 10) + " " + unit)
	}
	power := (bits.Len64(magnitude) - 1) / 10
	digits := strconv.FormatUint(magnitude>>(10*power), 10)
	if bits.TrailingZeros64(magnitude) < 10*power {
		if digits = halfUp(math.Ldexp(float64(magnitude), -10*power), decimals); strings.HasPrefix(digits, "1024") {
			power++
			digits = halfUp(math.Ldexp(float64(magnitude), -10*power), decimals)
		}
	}
	return sign + digits + " " + "KMGTPE"[power-1:power] + unit
}

// halfUp formats x as Java does, which rounds a tie up where Go rounds it to even.
func halfUp(x float64, decimals int) string {
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(x*scale)/scale, 'f', decimals, 64)
}

func percent(part, whole int64, decimals int) string {
	return halfUp(100*(float64(part)/float64(whole)), decimals) + "%"
}

// width is the length of a Java string.
func width(text string) (n int) {
	for _, c := range text {
		n += utf16.RuneLen(c)
	}
	return n
}

// appendPadded appends text in a column, on its right if columnWidth is positive and else on its left.
func appendPadded(dst []byte, text string, columnWidth int) []byte {
	if columnWidth < 0 {
		dst = append(dst, text...)
	}
	for range max(columnWidth, -columnWidth) - width(text) {
		dst = append(dst, ' ')
	}
	if columnWidth >= 0 {
		dst = append(dst, text...)
	}
	return dst
}

// printTable prints rows in columns two spaces apart. Each letter of align is l or r, or else . for
// a column without padding.
func (r *run) printTable(align string, rows [][]string) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			switch align[i] {
			case 'l':
				widths[i] = min(widths[i], -width(cell))
			case 'r':
				widths[i] = max(widths[i], width(cell))
			}
		}
	}
	for _, row := range rows {
		var line []byte
		for i, cell := range row {
			line = append(appendPadded(line, cell, widths[i]), "  "...)
		}
		r.print(string(line[:len(line)-2]) + "\n")
	}
}

func jsonLine[T any](value T) (string, error) {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.String(), err
}
