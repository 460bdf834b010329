package main

import (
	"time"

	"github.com/gohadoop/gohadoop/writable"
)

// An employee lays out its own bytes, to match a Java class that already exists.
type employee struct {
	Number     int32
	Name, Job  string
	Manager    int32     `field:"optional"`
	Hired      time.Time `layout:"2006/1/2"`
	Salary     int64
	Bonus      int64 `field:"optional"`
	Department int32
}

func (*employee) JavaClass() string { return "Employee" }

func (e *employee) Write(out *writable.DataOutput) {
	out.WriteInt(e.Number)
	out.WriteUTF(e.Name)
	out.WriteUTF(e.Job)
	out.WriteInt(e.Manager)
	out.WriteLong(e.Hired.UnixMilli())
	out.WriteLong(e.Salary)
	out.WriteLong(e.Bonus)
	out.WriteInt(e.Department)
}

func (e *employee) ReadFields(in *writable.DataInput) {
	e.Number = in.ReadInt()
	e.Name = in.ReadUTF()
	e.Job = in.ReadUTF()
	e.Manager = in.ReadInt()
	e.Hired = time.UnixMilli(in.ReadLong()).UTC()
	e.Salary = in.ReadLong()
	e.Bonus = in.ReadLong()
	e.Department = in.ReadInt()
}
