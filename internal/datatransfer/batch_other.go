//go:build !linux

package datatransfer

import "net"

func lowWaterSetter(net.Conn) func(int) { return nil }
