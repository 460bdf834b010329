package conf

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
)

// A parser finds the properties in one file:
//
//	<configuration>
//	  <property> <name>a</name> <value>1</value> <final>true</final> </property>
//	  <property name="b" value="2" final="true"/>
//	  <xi:include href="more.xml"> <xi:fallback> properties </xi:fallback> </xi:include>
//	</configuration>
//
// Like Hadoop, it goes by elements' local names at any depth, and passes over other elements.
type parser struct {
	*loader
	doc     *document
	nesting int
	unused  bool     // inside the fallback of an include that was found
	current property // the property that is being read
	text    []byte   // since the start of the last name, value or final
}

func (p *parser) parseDocument() error {
	hasRoot := false
	for {
		token, err := p.doc.next()
		switch {
		case errors.Is(err, io.EOF) && !hasRoot:
			return errors.New("no <configuration> element")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if hasRoot {
				return fmt.Errorf("<%s> stands after the end of the <configuration> element", token.Name.Local)
			}
			hasRoot = true
			if err := p.parseElement(token); err != nil {
				return err
			}
		case xml.CharData:
			if trim(string(token)) != "" {
				return errors.New("text outside the <configuration> element; is this an XML file?")
			}
		}
	}
}

func (p *parser) parseElement(start xml.StartElement) error {
	switch start.Name.Local {
	case "property":
		return p.parseProperty(start)
	case "include":
		return p.parseInclude(start)
	case "name", "value", "final":
		p.text = p.text[:0]
	}
	if _, err := p.parseContent(); err != nil {
		return err
	}
	// An empty element counts as absent, so <value/> leaves an earlier value in place.
	switch name := start.Name.Local; {
	case name == "name" && len(p.text) > 0:
		p.current.name, p.current.hasName = string(p.text), true
	case name == "value" && len(p.text) > 0:
		p.current.value, p.current.hasValue = string(p.text), true
	case name == "final":
		p.current.final = string(p.text) == "true"
	}
	return nil
}

// parseContent reads up to the end of the current element.
func (p *parser) parseContent() (hasFallback bool, err error) {
	if p.nesting++; p.nesting > maxNesting {
		return false, fmt.Errorf("elements nest more than %d deep", maxNesting)
	}
	for {
		token, err := p.doc.next()
		if err != nil {
			return false, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			hasFallback = hasFallback || token.Name.Local == "fallback"
			if err := p.parseElement(token); err != nil {
				return false, err
			}
		case xml.CharData:
			p.text = append(p.text, token...)
		case xml.EndElement:
			p.nesting--
			return hasFallback, nil
		}
	}
}

func (p *parser) parseProperty(start xml.StartElement) error {
	final, _ := attribute(start, "final")
	p.current = property{final: final == "true"}
	p.current.name, p.current.hasName = attribute(start, "name")
	p.current.value, p.current.hasValue = attribute(start, "value")
	if _, err := p.parseContent(); err != nil {
		return err
	}
	if p.current.hasName && !p.unused {
		p.properties = append(p.properties, p.current)
	}
	return nil
}

func (p *parser) parseInclude(start xml.StartElement) (err error) {
	href, hasHref := attribute(start, "href")
	found := true
	if hasHref && !p.unused {
		if found, err = p.include(href); err != nil {
			return err
		}
	}
	wasUnused := p.unused
	p.unused = found
	hasFallback, err := p.parseContent()
	p.unused = wasUnused
	if err == nil && !found && !hasFallback {
		return fmt.Errorf("the included file %s does not exist, and there is no xi:fallback", href)
	}
	return err
}

func attribute(element xml.StartElement, name string) (value string, ok bool) {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value, true
		}
	}
	return "", false
}
