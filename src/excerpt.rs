//! Quoting a user's file in a message.

const MAX_CHARS: usize = 120;

/// The start of some text or bytes, short enough to quote, with control characters escaped.
pub fn excerpt(text: impl AsRef<[u8]>) -> String {
    let bytes = text.as_ref();
    // A character has at most four bytes.
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * (MAX_CHARS + 1))]);
    let mut chars = start.chars();
    let mut quoted = String::new();
    for char in chars.by_ref().take(MAX_CHARS) {
        let turns_text = matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if char.is_control() || turns_text { quoted.extend(char.escape_default()) } else { quoted.push(char) }
    }
    if chars.next().is_some() { quoted + "..." } else { quoted }
}

#[cfg(test)]
mod tests {
    use super::excerpt;

    #[test]
    fn an_excerpt_is_short_and_plain() {
        assert_eq!(excerpt("größe \"x\""), "größe \"x\"");
        assert_eq!(excerpt(b"a\x1b[2J\n\xff"), "a\\u{1b}[2J\\n\u{fffd}");
        assert_eq!(excerpt("𝄞".repeat(120)), "𝄞".repeat(120));
        assert_eq!(excerpt("𝄞".repeat(121)), "𝄞".repeat(120) + "...");
    }
}
