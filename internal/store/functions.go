package store

import (
	"database/sql/driver"
	"fmt"

	"modernc.org/sqlite"
)

// Args are the arguments of a SQL function.
type Args []driver.Value

// Text returns an argument as text.
func (a Args) Text(i int) string {
	switch value := a[i].(type) {
	case string:
		return value
	case []byte:
		return string(value)
	default:
		return fmt.Sprint(value)
	}
}

// Integer returns an integer argument, or 0 for any other.
func (a Args) Integer(i int) int64 {
	value, _ := a[i].(int64)
	return value
}

// Number returns a numeric argument, or 0 for any other.
func (a Args) Number(i int) float64 {
	switch value := a[i].(type) {
	case int64:
		return float64(value)
	case float64:
		return value
	default:
		return 0
	}
}

func (a Args) hasNull() bool {
	for _, value := range a {
		if value == nil {
			return true
		}
	}
	return false
}

// RegisterFunction makes a pure function callable from SQL. A null argument gives null.
// Stored views must not call it, since other SQLite clients do not have it.
func RegisterFunction(name string, arity int32, call func(Args) (driver.Value, error)) {
	sqlite.MustRegisterDeterministicScalarFunction(name, arity,
		func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
			if Args(args).hasNull() {
				return nil, nil
			} else if err := Args(args).checkSize(); err != nil {
				return nil, err
			}
			return call(args)
		})
}

// Aggregate collects the rows of one group and gives their result.
type Aggregate interface {
	Add(Args)
	Result() (driver.Value, error)
}

// RegisterAggregate makes an aggregate callable from SQL. It skips rows that hold a null.
func RegisterAggregate(name string, arity int32, start func() Aggregate) {
	sqlite.MustRegisterFunction(name, &sqlite.FunctionImpl{
		NArgs:         arity,
		Deterministic: true,
		MakeAggregate: func(sqlite.FunctionContext) (sqlite.AggregateFunction, error) {
			return aggregate{name, start()}, nil
		},
	})
}

type aggregate struct {
	name string
	Aggregate
}

func (a aggregate) Step(_ *sqlite.FunctionContext, args []driver.Value) error {
	if !Args(args).hasNull() {
		a.Add(args)
	}
	return nil
}

func (a aggregate) WindowValue(*sqlite.FunctionContext) (driver.Value, error) { return a.Result() }
func (a aggregate) Final(*sqlite.FunctionContext)                             {}
func (a aggregate) WindowInverse(*sqlite.FunctionContext, []driver.Value) error {
	return fmt.Errorf("%s is not a window function", a.name)
}
