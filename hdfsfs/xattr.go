package hdfsfs

import (
	"context"
	"io/fs"
	"strings"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// XAttr is an extended attribute. Its name starts with a namespace, as in user.origin.
type XAttr struct {
	Name  string
	Value []byte
}

// XAttrs returns all the extended attributes that the user may see.
func (c *Client) XAttrs(ctx context.Context, name string) ([]XAttr, error) {
	return query(c, "getfattr", name, func(abs string) ([]XAttr, error) {
		return c.getXAttrs(ctx, &hdfspb.GetXAttrsRequest{Path: &abs})
	})
}

// XAttr returns the value of one extended attribute.
func (c *Client) XAttr(ctx context.Context, name, attribute string) ([]byte, error) {
	return query(c, "getfattr", name, func(abs string) ([]byte, error) {
		wanted, err := parseXAttr(attribute)
		if err != nil {
			return nil, err
		}
		found, err := c.getXAttrs(ctx, &hdfspb.GetXAttrsRequest{Path: &abs, Xattrs: []*hdfspb.XAttr{wanted}})
		switch {
		case err != nil:
			return nil, err
		case len(found) == 0:
			return nil, describedError{"there is no attribute " + attribute, ErrNoXAttrs}
		}
		return found[0].Value, nil
	})
}

func (c *Client) getXAttrs(ctx context.Context, request *hdfspb.GetXAttrsRequest) ([]XAttr, error) {
	var response hdfspb.XAttrsResponse
	err := c.call(ctx, "getXAttrs", request, &response)
	return convert(response.Xattrs, func(x *hdfspb.XAttr) XAttr {
		return XAttr{strings.ToLower(x.GetNamespace().String()) + "." + x.GetName(), x.Value}
	}), err
}

// SetXAttr adds or replaces an extended attribute.
func (c *Client) SetXAttr(ctx context.Context, name, attribute string, value []byte) error {
	return c.editXAttr(ctx, "setXAttr", name, attribute, value, new(uint32(hdfspb.XAttrFlag_XATTR_CREATE|hdfspb.XAttrFlag_XATTR_REPLACE)))
}

// RemoveXAttr removes an extended attribute.
func (c *Client) RemoveXAttr(ctx context.Context, name, attribute string) error {
	return c.editXAttr(ctx, "removeXAttr", name, attribute, nil, nil)
}

func (c *Client) editXAttr(ctx context.Context, method, name, attribute string, value []byte, flags *uint32) error {
	return c.do("setfattr", name, func(abs string) error {
		x, err := parseXAttr(attribute)
		if err != nil {
			return err
		}
		x.Value = value
		return c.call(ctx, method, &hdfspb.XAttrRequest{Path: &abs, Xattr: x, Flags: flags}, nil)
	})
}

func parseXAttr(attribute string) (*hdfspb.XAttr, error) {
	prefix, name, _ := strings.Cut(attribute, ".")
	namespace, known := hdfspb.XAttrNamespace_value[strings.ToUpper(prefix)]
	if !known || name == "" {
		return nil, describedError{"an attribute's name is user., trusted., security., system. or raw. followed by a word, unlike " + attribute, fs.ErrInvalid}
	}
	return &hdfspb.XAttr{Namespace: hdfspb.XAttrNamespace(namespace).Enum(), Name: &name}, nil
}
