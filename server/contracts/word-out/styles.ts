import { BorderStyle, LevelFormat, type INumberingOptions, type IStylesOptions } from "docx";

export const CODE_FONT = "Courier New";
export const BULLETS = "bullets";
export const BULLET_LEVELS = 9;

/** A4 with margins of an inch, in twips. */
export const PAGE = { width: 11_906, height: 16_838 };
export const TEXT_WIDTH = PAGE.width - 2 * 1440;

export const THIN_LINE = { style: BorderStyle.SINGLE, size: 4, color: "999999" };

/** Sizes are in half points. */
const heading = (level: number, size: number) => ({
  run: { size, bold: true, color: "000000" },
  paragraph: { outlineLevel: level - 1, keepNext: true, spacing: { before: 280, after: 120 } },
});

/** The library defines no default paragraph style, and takes one only as XML. */
export const NORMAL_STYLE = `<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style></w:styles>`;

const IN_CELL = { spacing: { before: 60, after: 60 } };

export const STYLES: IStylesOptions = {
  default: {
    document: { run: { font: "Times New Roman", size: 22 }, paragraph: { spacing: { after: 140, line: 264 } } },
    heading1: heading(1, 32),
    heading2: heading(2, 26),
    heading3: heading(3, 24),
    heading4: heading(4, 22),
    heading5: heading(5, 22),
    heading6: heading(6, 22),
  },
  paragraphStyles: [
    {
      id: "Quote",
      name: "Quote",
      basedOn: "Normal",
      paragraph: { border: { left: { ...THIN_LINE, size: 12, space: 8 } } },
    },
    { id: "Code", name: "Code", basedOn: "Normal", run: { font: CODE_FONT, size: 20 } },
    { id: "Rule", name: "Rule", basedOn: "Normal", next: "Normal", paragraph: { border: { bottom: THIN_LINE } } },
    { id: "TableText", name: "Table Text", basedOn: "Normal", paragraph: IN_CELL },
    { id: "TableHeading", name: "Table Heading", basedOn: "Normal", paragraph: IN_CELL, run: { bold: true } },
  ],
};

export const NUMBERING: INumberingOptions = {
  config: [
    {
      reference: BULLETS,
      levels: Array.from({ length: BULLET_LEVELS }, (_, level) => ({
        level,
        format: LevelFormat.BULLET,
        text: "•",
        style: { paragraph: { indent: { left: 360 * (level + 1), hanging: 360 } } },
      })),
    },
  ],
};
