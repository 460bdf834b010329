package sqlformat

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	scheme = regexp.MustCompile(`^\w[\w+.-]*://`)
	// user:PASSWORD@host. Where the @ has been forgotten, the password may be all
	// that follows the colon.
	userPassword = regexp.MustCompile(`(?s)^[^:(]*:(?:(.*)@|(.*))`)
	// password=PASSWORD, as a URL's parameter or in a list of settings.
	namedPassword = regexp.MustCompile(`(?i)(?:password|passwd|pwd)\s*=\s*('(?:\\.|[^'])*'|\{[^}]*\}|[^;&\s]*)`)
)

// hidePassword masks in a message whatever may be the password of a DSN. A driver
// that misreads the DSN can quote any piece of it between two delimiters.
func hidePassword(message, dsn string) string {
	dsn = scheme.ReplaceAllString(dsn, "")
	var secrets []string
	for _, match := range append(namedPassword.FindAllStringSubmatch(dsn, -1), userPassword.FindAllStringSubmatch(dsn, 1)...) {
		password := strings.Join(match[1:], "")
		decoded, _ := url.QueryUnescape(password)
		secrets = append(secrets, password, decoded)
		secrets = append(secrets, strings.FieldsFunc(password, func(r rune) bool { return strings.ContainsRune(`@:/?#&=()[]{}'"\% `, r) })...)
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range secrets {
		if secret != "" {
			pairs = append(pairs, secret, "***")
		}
	}
	return strings.NewReplacer(pairs...).Replace(message)
}
