package conf

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// WriteXML writes the settings as a Hadoop XML file, sorted and not expanded. ReadXML gives back
// every value exactly, whatever its bytes.
//
// So does Java, as far as XML allows. Control characters such as \x01 make the file XML 1.1, which
// Hadoop reads. No XML can hold NUL, U+FFFE, U+FFFF or bytes that are not UTF-8, and Java refuses a
// file that has them. Hadoop before 3.0 takes an empty value as not set.
func (c *Configuration) WriteXML(w io.Writer) error {
	var body strings.Builder
	version := "1.0"
	for key, value := range c.All() {
		if strings.ContainsFunc(key+value, needsXML11) {
			version = "1.1"
		}
		// Hadoop ignores an empty element, but not an empty attribute.
		format := "<property><name>%s</name><value>%s</value>"
		if key == "" || value == "" {
			format = `<property name="%s" value="%s">`
		}
		fmt.Fprintf(&body, format, escape(key), escape(value))
		if c.settings[key].final {
			body.WriteString("<final>true</final>")
		}
		body.WriteString("</property>\n")
	}
	_, err := fmt.Fprintf(w, "<?xml version=%q encoding=\"UTF-8\"?>\n<configuration>\n%s</configuration>\n", version, body.String())
	return err
}

func needsXML11(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }

// escape writes as references both markup and all that some XML version forbids or takes for a
// line break.
func escape(s string) []byte {
	escaped := make([]byte, 0, len(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			escaped = fmt.Appendf(escaped, "&#x%x;", byteEscape+int(s[0]))
		case r < ' ', r >= 0x7f && r <= 0x9f, strings.ContainsRune("&<>\"\u2028\ufffe\uffff", r):
			escaped = fmt.Appendf(escaped, "&#%d;", r)
		default:
			escaped = append(escaped, s[:size]...)
		}
		s = s[size:]
	}
	return escaped
}
