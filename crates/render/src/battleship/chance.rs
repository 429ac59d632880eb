//! Rounds a chance for showing, so that every board and every text gives it the same number.

/// Sums of chances are off in their last digits, which must not decide how a half is rounded.
const TOLERANCE: f64 = 1e-12;

/// Rounded down, so that rounding it to whole percent gives what rounding the chance would. Only an
/// exact 0 gives 0, and only certainty gives 1000.
pub fn thousandths(chance: f64) -> u16 {
    if chance > 0.0 { (((chance + TOLERANCE) * 1000.0) as u16).clamp(1, 1000) } else { 0 }
}

/// In whole percent, with halves rounded up. Only an exact 0 gives 0%, and only certainty 100%.
pub fn percentage(chance: f64) -> String {
    digits(chance) + "%"
}

/// In two characters. Zero is `.`, as a 0 would look like a miss, and certainty is `!!`.
pub fn percent(chance: f64) -> String {
    match thousandths(chance) {
        0 => ".".to_owned(),
        1000 => "!!".to_owned(),
        _ => digits(chance),
    }
}

fn digits(chance: f64) -> String {
    match thousandths(chance) {
        1..5 => "<1".to_owned(),
        995..1000 => "99".to_owned(),
        thousandths => ((thousandths + 5) / 10).to_string(),
    }
}
