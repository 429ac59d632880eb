//! Reads an upload to the disk, within its limits, and submits it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use arena_http::Connection;
use arena_text::printable;
use axum::body::{Body, BodyDataStream};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use futures_util::StreamExt;
use multer::{Constraints, Field, Multipart, SizeLimit};
use tokio::fs::File;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

use super::context::Context;
use crate::intake;
use crate::refusal::Refusal;
use crate::site::Site;
use crate::store::Content;

const FIELD: &str = "bot";

/// What a form may have besides its file.
const MAX_OTHER_BYTES: u64 = 16 << 10;
const MAX_NAME_BYTES: usize = 200;

const MAX_SILENCE: Duration = Duration::from_secs(30);
const MAX_TIME: Duration = Duration::from_secs(600);

/// For how long the rest of a refused upload is read. Many clients send all before they read the
/// answer, and would see only a broken connection.
const LINGER: Duration = Duration::from_secs(10);

/// Returns the id of the submission. `entrant` is who sent it, or why they are not known.
pub async fn receive(
    context: &Context,
    entrant: Result<String, Refusal>,
    connection: &Connection,
    headers: &HeaderMap,
    body: Body,
) -> Result<u64, Refusal> {
    let mut body = body.into_data_stream();
    let received = async {
        let permit = Permit::take(context, entrant?)?;
        let _protection = connection.protect();
        let stored = read_and_submit(&context.site, &permit.name, headers, &mut body);
        timeout(MAX_TIME, stored).await.map_err(|_| too_slow())?
    };
    let received = received.await;
    tokio::spawn(timeout(LINGER, async move { while let Some(Ok(_)) = body.next().await {} }));
    received
}

/// An entrant's right to be sending a file.
struct Permit<'a> {
    site: &'a Site,
    name: String,
}

impl<'a> Permit<'a> {
    fn take(context: &'a Context, name: String) -> Result<Self, Refusal> {
        let mut uploading = context.site.uploading.lock();
        if uploading.contains(&name) {
            let message = "Another upload of yours is still on its way. Send one at a time.";
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(1));
        }
        if uploading.len() >= context.max_uploading {
            return Err(Refusal::busy());
        }
        uploading.insert(name.clone());
        Ok(Self { site: &context.site, name })
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.site.uploading.lock().remove(&self.name);
    }
}

async fn read_and_submit(
    site: &Arc<Site>,
    name: &str,
    headers: &HeaderMap,
    body: &mut BodyDataStream,
) -> Result<u64, Refusal> {
    let (limit, name) = (site.config.limits.bytes(), name.to_owned());
    let (name, folder) = site
        .blocking(move |site| {
            intake::check(site, &name)?;
            Ok((name, site.uploads.begin()?))
        })
        .await?;
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let length = header(CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
    if length > Some(limit + MAX_OTHER_BYTES) {
        return Err(too_large(site));
    }
    let boundary = header(CONTENT_TYPE).and_then(|kind| multer::parse_boundary(kind).ok());
    let sizes = SizeLimit::new().whole_stream(limit + MAX_OTHER_BYTES).per_field(limit);
    let constraints = Constraints::new().size_limit(sizes);
    let mut form = Multipart::with_constraints(body, boundary.ok_or_else(no_file)?, constraints);
    let mut file = None;
    while let Some(field) = next(site, form.next_field()).await? {
        if field.name() == Some(FIELD)
            && file.replace(save(site, field, folder.path()).await?).is_some()
        {
            return Err(malformed("Send one file. Put several in a zip."));
        }
    }
    let content = Content::File(file.ok_or_else(no_file)?);
    site.blocking(move |site| {
        site.uploads.finish(&folder)?;
        intake::submit(site, &name, &content, |id| site.uploads.place(&folder, id))
    })
    .await
}

/// Returns the name of the file, which tells its language or that it is an archive.
async fn save(site: &Site, mut field: Field<'_>, folder: &Path) -> Result<String, Refusal> {
    let name = field.file_name().and_then(|path| path.rsplit(['/', '\\']).next());
    let name = printable(name.ok_or_else(no_file)?, usize::MAX);
    match name.as_str() {
        "" => return Err(no_file()),
        "." | ".." => return Err(malformed("That is no name for a file. Rename it.")),
        _ if name.len() > MAX_NAME_BYTES => {
            return Err(malformed("The file's name is too long. Rename it."));
        }
        _ => {}
    }
    let failed = |error| site.uploads.failure(&error);
    let mut file = File::create(folder.join(&name)).await.map_err(failed)?;
    while let Some(chunk) = next(site, field.chunk()).await? {
        file.write_all(&chunk).await.map_err(failed)?;
    }
    file.flush().await.map_err(failed)?;
    Ok(name)
}

async fn next<T>(site: &Site, part: impl Future<Output = multer::Result<T>>) -> Result<T, Refusal> {
    use multer::Error::{FieldSizeExceeded, StreamSizeExceeded};
    timeout(MAX_SILENCE, part).await.map_err(|_| too_slow())?.map_err(|error| match error {
        FieldSizeExceeded { .. } | StreamSizeExceeded { .. } => too_large(site),
        _ => malformed("The upload was cut off, or is no whole form. Send it again."),
    })
}

fn malformed(message: &str) -> Refusal {
    Refusal::new(StatusCode::BAD_REQUEST, message)
}

fn no_file() -> Refusal {
    malformed("No file came. Send it in the multipart field `bot`, as `curl -F bot=@bot.zip` does.")
}

fn too_large(site: &Site) -> Refusal {
    let megabytes = site.config.limits.megabytes;
    let message =
        format!("An upload can have at most {megabytes} MB. Leave out what the bot does not need.");
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
}

fn too_slow() -> Refusal {
    Refusal::new(StatusCode::REQUEST_TIMEOUT, "The upload took too long. Send it again.")
}
