//! Other people's text, made safe to show.

/// Replaces the characters that would steer a terminal, break the line or reverse the writing direction.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "\u{fffd}")
}
