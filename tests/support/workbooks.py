"""The smallest .xlsx and .ods files that hold some rows."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(**sheets):
    """A sheet is its rows, or the XML for them."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    def xml(rows):
        return rows if isinstance(rows, str) else "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)

    def relationships(kind, targets):
        each = (f'<Relationship Id="{key}" Type="{_OFFICE}/{kind}" Target="{to}"/>' for key, to in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="{name}"/>' for n, name in enumerate(sheets, 1))
    return zipped(
        {
            "_rels/.rels": relationships("officeDocument", {"book": "xl/workbook.xml"}),
            "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relationships("worksheet", {n: f"worksheets/{n}.xml" for n in sheets}),
        }
        | {
            f"xl/worksheets/{name}.xml": f"<worksheet><sheetData>{xml(rows)}</sheetData></worksheet>"
            for name, rows in sheets.items()
        }
    )


def ods(rows, times=1):
    """Each row and each cell stands for that many."""

    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        return (
            f'<table:table-cell table:number-columns-repeated="{times}" office:value-type="{kind}">'
            f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
        )

    table = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(map(cell, row))}</table:table-row>'
        for row in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Cast">{table}</table:table>',
        }
    )
