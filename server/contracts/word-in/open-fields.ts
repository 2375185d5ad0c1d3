import type { Field } from "./fields";
import { MAX_DEPTH, tooComplex } from "./limits";
import type { XmlElement } from "./xml";

/** The fields that have begun and not yet ended. One may lie in another, and may run over several paragraphs. */
export class OpenFields {
  private readonly fields: Field[] = [];
  private wordsInCode = "";

  get link(): string | undefined {
    return this.fields.findLast((field) => field.link)?.link;
  }

  private get isInCode(): boolean {
    return this.fields.some(({ isInResult }) => !isInResult);
  }

  begin(code: string, form: XmlElement | undefined): void {
    if (this.fields.length === 0) this.wordsInCode = "";
    if (this.fields.push({ code, form, isInResult: false, hasShown: false }) > MAX_DEPTH)
      throw tooComplex(`nests its fields more than ${MAX_DEPTH} deep`);
  }

  addCode(code: string): void {
    const field = this.fields.at(-1);
    if (field && !field.isInResult) field.code += code;
  }

  beginResult(linkOf: (code: string) => string | undefined): void {
    const field = this.fields.at(-1);
    if (field && !field.isInResult) Object.assign(field, { isInResult: true, link: linkOf(field.code) });
  }

  /** Notes the text, and says whether Word shows it here. It shows nothing that is part of a field's code. */
  admit(text: string): boolean {
    const { isInCode } = this;
    if (isInCode) this.wordsInCode += text;
    else for (const field of this.fields) field.hasShown = true;
    return !isInCode;
  }

  end(): Field | undefined {
    return this.fields.pop();
  }

  /** Ends them all, and gives the words that were lost in a code that never ended. */
  abandon(): string {
    const lost = this.isInCode ? this.wordsInCode : "";
    this.fields.length = 0;
    return lost;
  }
}
