// The HTML that word processors put on the clipboard, in the shapes that they give it.

const wordLabel = (label, font = "Calibri") =>
  `<![if !supportLists]><span style='font-family:${font}'><span\r\nstyle='mso-list:Ignore'>${label}<span style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp;\r\n</span></span></span><![endif]>`;
const wordNote = (href) =>
  `<a href="${href}"><span class=MsoFootnoteReference><![if !supportFootnotes]>[1]<![endif]></span></a>`;

export const FROM_WORD = `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>
<!--[if gte mso 9]><xml><o:OfficeDocumentSettings><o:AllowPNG/></o:OfficeDocumentSettings></xml><![endif]-->
<style><!--
 /* Style Definitions */
 p.MsoNormal, li.MsoNormal {margin:0in; font-size:11.0pt;}
 h1 {font-size:14.0pt; mso-list:l0 level1 lfo1;}
 p.Sub {margin-left:1.0in; text-indent:-.5in;}
 @list l0:level2 {mso-level-text:"%1\\.%2";}
--></style></head><body><!--StartFragment-->
<h1>${wordLabel("7.")}Fees<o:p></o:p></h1>
<p class=MsoNormal style='mso-list:l0 level2 lfo1'>${wordLabel("7.4")}<b>Late payment.</b> Pay 3*40 within
<span class=msoDel><del cite="mailto:Counsel">60</del></span><span class=msoIns><ins cite="mailto:Counsel">30</ins></span>
days${wordNote("#_ftn1")}:<span style='display:none;mso-hide:all'> Ask for 20.</span><o:p></o:p></p>
<p class=Sub style='mso-list:l0 level3 lfo1'>${wordLabel("(b)")}in <i>euros</i>.</p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
<p class=MsoNormal style='mso-list:l1 level1 lfo2'>${wordLabel("·", "Symbol")}By transfer<img src="file:///C:/logo.png" alt="Logo"></p>
<table class=MsoTableGrid><tr><td><p class=MsoNormal>Item</p></td><td><p class=MsoNormal>Price</p></td></tr>
<tr><td rowspan=2><p class=MsoNormal>Desk</p></td><td><p class=MsoNormal>10</p></td></tr><tr><td>20</td></tr></table>
<div style='mso-element:footnote-list'><![if !supportFootnotes]><br clear=all><hr align=left size=1 width="33%"><![endif]>
<div style='mso-element:footnote' id=ftn1><p class=MsoFootnoteText>${wordNote("#_ftnref1")} Working days.</p></div></div>
<!--EndFragment--></body></html>`;

const docsText = (text, weight = 400) =>
  `<span style="font-size:11pt;font-weight:${weight};font-style:normal;text-decoration:none;vertical-align:baseline;white-space:pre;white-space:pre-wrap;">${text}</span>`;
const docsItem = (type, content) =>
  `<li dir="ltr" style="list-style-type:${type};font-weight:400;white-space:pre;"><p dir="ltr" role="presentation">${content}</p></li>`;

export const FROM_GOOGLE_DOCS = [
  '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1">',
  `<h2 dir="ltr">${docsText("Notice")}</h2><br><ol start="3">`,
  docsItem("decimal", docsText("Give it ") + docsText("in writing", 700)),
  `<ol>${docsItem("decimal", docsText("to &lt;b&gt;us&lt;/b&gt; &amp;amp; ours:"))}`,
  `<ol>${docsItem("lower-alpha", docsText("by post"))}${docsItem("lower-alpha", docsText("by hand"))}</ol></ol>`,
  docsItem("decimal", `<a href="https://example.com/form">${docsText("Use the form")}</a>`),
  '</ol></b><br class="Apple-interchange-newline">',
].join("");
