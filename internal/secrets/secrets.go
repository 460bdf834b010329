// Package secrets keeps the passwords among a job's settings out of its messages.
package secrets

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
)

// Mask stands in the place of a secret.
const Mask = "<redacted>"

// minLength keeps a short secret from masking ordinary words and numbers.
const minLength = 4

var (
	secretKey = regexp.MustCompile(`(?i)(password|passwd|secret|passphrase|[._-]pass|[._-]pwd|token|credentials?|(secret|session|access|encryption|private|api)[._-]?key)$|\.account\.key\.`)
	// These find a password in USER:PASSWORD@HOST, and in a URL's query or a list of variables.
	secretInValue = []*regexp.Regexp{
		regexp.MustCompile(`//[^\s:/@]+:([^\s/]+)@`),
		regexp.MustCompile(`(?:^|\s)[^\s:/@]+:([^\s/]\S*)@`),
		regexp.MustCompile(`(?i)(?:password|passwd|pwd|_pass|secret|token|(?:secret|access|api)_?key)=([^\s&;]+)`),
	}
)

// Hide returns a setting's value without its own secrets, however short they are.
func Hide(key, value string) string {
	if secretKey.MatchString(key) {
		return Mask
	}
	for _, pattern := range secretInValue {
		for _, at := range slices.Backward(pattern.FindAllStringSubmatchIndex(value, -1)) {
			value = value[:at[2]] + Mask + value[at[3]:]
		}
	}
	return value
}

// NewMasker returns a replacer of the secrets in the settings and in further texts.
func NewMasker(settings *conf.Configuration, texts ...string) *strings.Replacer {
	var found []string
	texts = slices.Clip(texts)
	for key := range settings.All() {
		value, _, _ := settings.Lookup(key)
		if secretKey.MatchString(key) && value != "true" && value != "false" {
			found = append(found, value)
		}
		texts = append(texts, value)
	}
	for _, text := range texts {
		for _, pattern := range secretInValue {
			for _, match := range pattern.FindAllStringSubmatch(text, -1) {
				found = append(found, match[1])
			}
		}
	}
	// One secret may start with another.
	slices.SortFunc(found, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range found {
		if len(secret) >= minLength {
			pairs = append(pairs, secret, Mask)
		}
	}
	return strings.NewReplacer(pairs...)
}
