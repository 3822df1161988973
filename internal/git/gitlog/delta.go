package gitlog

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

var errBadDelta = errors.New("its delta is malformed")

// applyDelta builds an object from its base and a list of instructions, each of which copies a part
// of the base or inserts new bytes.
func applyDelta(base, delta []byte) ([]byte, error) {
	baseSize, n := binary.Uvarint(delta)
	size, m := binary.Uvarint(delta[max(n, 0):])
	if n <= 0 || m <= 0 || baseSize != uint64(len(base)) {
		return nil, errBadDelta
	} else if size > maxObject {
		return nil, ErrTooLarge
	}
	result := make([]byte, 0, size)
	for delta = delta[n+m:]; len(delta) > 0; {
		var part []byte
		if part, delta = nextPart(base, delta); len(part) == 0 || len(part) > cap(result)-len(result) {
			return nil, errBadDelta
		}
		result = append(result, part...)
	}
	if len(result) != cap(result) {
		return nil, errBadDelta
	}
	return result, nil
}

// nextPart returns the bytes that a delta's first instruction stands for, or none if it is malformed.
func nextPart(base, delta []byte) (part, rest []byte) {
	code, rest := delta[0], delta[1:]
	if code&0x80 == 0 {
		if int(code) > len(rest) {
			return nil, nil
		}
		return rest[:code], rest[code:]
	}
	// The other seven bits say which bytes follow, of a four-byte offset and a three-byte length.
	var fields uint64
	for present := code & 0x7f; present != 0; present &= present - 1 {
		if len(rest) == 0 {
			return nil, nil
		}
		fields, rest = fields|uint64(rest[0])<<(8*bits.TrailingZeros8(present)), rest[1:]
	}
	offset, length := fields&0xffffffff, fields>>32
	if length == 0 {
		length = 0x10000
	}
	if offset+length > uint64(len(base)) {
		return nil, nil
	}
	return base[offset : offset+length], rest
}
