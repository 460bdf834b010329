package conf

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// A document gives the tokens of an XML file. It adds what Java's parser has and encoding/xml
// lacks: other encodings, XML 1.1 with its references to control characters, entities declared in
// the DOCTYPE, and the folding of white space in attributes.
//
// To resolve references itself, it hides them from encoding/xml by turning every & into &amp;. Text
// then arrives with its references intact, and CDATA arrives escaped once, so both resolve alike.
type document struct {
	decoder  *xml.Decoder
	entities map[string]string
	budget   *int // bytes that entities may still add
}

const maxEntityDepth = 16

// byteEscape+b, a lone surrogate, stands for a byte b that is not valid UTF-8.
const byteEscape = 0xdc00

func newDocument(data []byte, budget *int) (*document, error) {
	data, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	if declaration(data) != nil {
		// Renamed, it is a processing instruction like any other, and is not checked.
		data = bytes.Replace(data, []byte("<?xml"), []byte("<?declaration"), 1)
	}
	data = bytes.ReplaceAll(data, []byte("&"), []byte("&amp;"))
	return &document{decoder: xml.NewDecoder(bytes.NewReader(data)), entities: map[string]string{}, budget: budget}, nil
}

// declaration returns the inside of the <?xml ... ?> that data starts with, or nil.
func declaration(data []byte) []byte {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(data), []byte("<?xml"))
	if !ok {
		return nil
	}
	inside, _, _ := bytes.Cut(rest, []byte("?>"))
	return inside
}

func toUTF8(data []byte) ([]byte, error) {
	var from encoding.Encoding
	switch string(data[:min(2, len(data))]) {
	case "\xef\xbb":
		return bytes.TrimPrefix(data, []byte("\ufeff")), nil
	case "\xff\xfe", "<\x00":
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case "\xfe\xff", "\x00<":
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	default:
		_, declared, _ := strings.Cut(string(declaration(data)), "encoding")
		name := strings.TrimLeft(declared, " \t\r\n=\"'")
		name = name[:max(0, strings.IndexAny(name, `"'`))]
		switch strings.ToUpper(name) {
		case "", "UTF-8", "UTF8", "UTF-16": // real UTF-16 was caught above
			return data, nil
		case "ISO-8859-1": // which the web, and so htmlindex, takes to mean windows-1252
			from = charmap.ISO8859_1
		default:
			var err error
			if from, err = htmlindex.Get(name); err != nil {
				return nil, fmt.Errorf("unknown encoding %q", name)
			}
		}
	}
	return from.NewDecoder().Bytes(data)
}

// line returns the line on which the last token ended.
func (d *document) line() int {
	line, _ := d.decoder.InputPos()
	return line
}

func (d *document) next() (xml.Token, error) {
	token, err := d.decoder.Token()
	switch token := token.(type) {
	case xml.CharData:
		text, err := d.resolve(nil, string(token), 0)
		return xml.CharData(text), err
	case xml.StartElement:
		for i, attr := range token.Attr {
			folded := strings.ReplaceAll(strings.ReplaceAll(attr.Value, "\n", " "), "\t", " ")
			value, err := d.resolve(nil, folded, 0)
			if err != nil {
				return nil, err
			}
			token.Attr[i].Value = string(value)
		}
	case xml.Directive:
		d.declareEntities(strings.ReplaceAll(string(token), "&amp;", "&"))
	}
	return token, err
}

var entityDeclaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<!ENTITY\s+(\S+)\s+(?:"([^"<]*)"|'([^'<]*)')`)
})

// declareEntities notes the entities that stand for plain text. The first declaration counts.
func (d *document) declareEntities(doctype string) {
	for _, match := range entityDeclaration().FindAllStringSubmatch(doctype, -1) {
		if _, declared := d.entities[match[1]]; !declared {
			d.entities[match[1]] = match[2] + match[3]
		}
	}
}

// resolve appends text to dst with its references replaced.
func (d *document) resolve(dst []byte, text string, depth int) (_ []byte, err error) {
	for {
		plain, rest, found := strings.Cut(text, "&")
		dst = append(dst, plain...)
		if !found {
			return dst, nil
		}
		var name string
		if name, text, found = strings.Cut(rest, ";"); !found || strings.ContainsAny(name, "&= \t\n") {
			return nil, errors.New("a bare & must be written as &amp; in XML")
		}
		if dst, err = d.appendReference(dst, name, depth); err != nil {
			return nil, err
		}
	}
}

func (d *document) appendReference(dst []byte, name string, depth int) ([]byte, error) {
	if char, ok := map[string]byte{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}[name]; ok {
		return append(dst, char), nil
	}
	if number, ok := strings.CutPrefix(name, "#"); ok {
		return appendCharacter(dst, number)
	}
	text, declared := d.entities[name]
	if !declared {
		return nil, fmt.Errorf("the entity &%.40s; is not declared as plain text; to include a file, use xi:include", name)
	}
	if depth == maxEntityDepth {
		return nil, fmt.Errorf("entities nest more than %d deep", maxEntityDepth)
	}
	const leastCost = 64 // so that a flood of tiny entities is refused quickly too
	if *d.budget -= max(len(text), leastCost); *d.budget < 0 {
		return nil, errTooLarge
	}
	return d.resolve(dst, text, depth+1)
}

func appendCharacter(dst []byte, number string) ([]byte, error) {
	base := 10
	digits, hex := strings.CutPrefix(number, "x")
	if hex {
		base = 16
	}
	code, err := strconv.ParseUint(digits, base, 21)
	switch {
	case err == nil && utf8.ValidRune(rune(code)):
		return utf8.AppendRune(dst, rune(code)), nil
	case code >= byteEscape+0x80 && code <= byteEscape+0xff:
		return append(dst, byte(code)), nil
	}
	return nil, fmt.Errorf("&#%.40s; is not a character", number)
}
