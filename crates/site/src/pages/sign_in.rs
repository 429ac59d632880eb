//! The form that takes an entrant's token.

use maud::html;

use super::frame::Frame;

pub fn page(frame: Frame<'_>, was_wrong: bool) -> String {
    let main = html! {
        section.narrow {
            form method="post" action="sign-in" {
                label for="token" { "Your token" }
                div.field {
                    input #token name="token" type="password" required autofocus autocomplete="current-password"
                        placeholder="arena_…" maxlength="200" aria-invalid=[was_wrong.then_some("true")] aria-describedby="help";
                    button.primary { "Sign in" }
                }
                @if was_wrong {
                    p #help .alarm role="alert" { "That token is not known here. Paste all of it, or ask the host for a new one." }
                } @else {
                    p #help .note { "The host gives each entrant one. Whoever has it can upload in your name." }
                }
            }
        }
    };
    frame.page(
        "me",
        "Sign in",
        html! { p { "To upload a bot, and to see your own feedback." } },
        main,
    )
}
