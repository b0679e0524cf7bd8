"""How a file is read."""

from likelier_schemas.answers import Answer
from likelier_schemas.diagnose import Cause
from likelier_schemas.fields import Integer, List, Nested, Object, Text


class FileRequest(Object):
    csv = Text("The file's text, instead of an upload.", optional=True)


class TableFileRequest(FileRequest):
    table = Text("The name of a mounted table, instead of a file.", optional=True)


class TableContents(Answer):
    cause_names = List(Text())
    effect_names = List(Text())
    causes = List(Nested(Cause), "If causes × effects is at most 2,000.", optional=True)


class Column(Object):
    name = Text()
    examples = List(Text())


class ColumnList(Answer):
    columns = List(Nested(Column))
    rows = Integer()
