package sqlformat

import (
	"database/sql"
	"fmt"
	"strconv"
	"time"
)

// Text is a scan function for [Input] that gives each column as text, whatever its
// type. Floats have the fewest digits that are exact, and no exponent.
func Text(rows *sql.Rows) ([]sql.NullString, error) {
	names, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	row, targets := make([]sql.NullString, len(names)), make([]any, len(names))
	for i := range row {
		targets[i] = (*textColumn)(&row[i])
	}
	return row, rows.Scan(targets...)
}

type textColumn sql.NullString

func (c *textColumn) Scan(value any) error {
	c.Valid = value != nil
	switch v := value.(type) {
	case nil:
	case []byte:
		c.String = string(v)
	case int64:
		c.String = strconv.FormatInt(v, 10)
	case float32:
		c.String = strconv.FormatFloat(float64(v), 'f', -1, 32)
	case float64:
		c.String = strconv.FormatFloat(v, 'f', -1, 64)
	case time.Time:
		c.String = v.Format("2006-01-02 15:04:05.999999999")
	default:
		c.String = fmt.Sprint(v)
	}
	return nil
}
