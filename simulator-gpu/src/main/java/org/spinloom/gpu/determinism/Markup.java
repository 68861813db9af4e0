package org.spinloom.gpu.determinism;

/** Builds XML or HTML in which every value is escaped, since names and logs come from drivers and users. */
final class Markup {
    private final StringBuilder text = new StringBuilder();

    /** Appends a line of trusted markup, with each {@code {}} in it replaced by the next value as plain text. */
    Markup line(String template, Object... values) {
        int from = 0;
        for (Object value : values) {
            int at = template.indexOf("{}", from);
            text.append(template, from, at);
            String.valueOf(value).codePoints().forEach(this::appendEscaped);
            from = at + 2;
        }
        text.append(template, from, template.length()).append('\n');
        return this;
    }

    private void appendEscaped(int c) {
        if ("<>&\"'".indexOf(c) >= 0) {
            text.append("&#").append(c).append(';');
        } else if ((c < ' ' && c != '\n' && c != '\t') || (c >= 0xd800 && c <= 0xdfff) || c == 0xfffe || c == 0xffff) {
            // XML cannot hold these, even escaped.
            text.append('?');
        } else {
            text.appendCodePoint(c);
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
