//! Pictures, as `data:` URLs. The window has no other way to reach a file.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};
use tiller_surface::{Error, Image, Result};

const MAX_FILE_BYTES: u64 = 32 << 20;

pub(crate) fn data_url(image: &Image) -> Result<String> {
    match image {
        Image::Embedded { data: Some(url) } => Ok(url.clone()),
        Image::File { path } => {
            read(path).map_err(|cause| Error::Invalid(format!("{path} cannot be shown: {cause}")))
        }
        Image::Embedded { data: None } | Image::Remote { .. } => {
            Err(Error::Invalid("Codex has no copy of this picture.".to_owned()))
        }
    }
}

fn read(path: &str) -> Result<String, Box<dyn std::error::Error>> {
    let file = fs::metadata(path)?;
    if !file.is_file() || file.len() > MAX_FILE_BYTES {
        return Err(format!("it is not a file of at most {} MiB", MAX_FILE_BYTES >> 20).into());
    }
    let bytes = fs::read(path)?;
    let kind = infer::get(&bytes).filter(|kind| kind.matcher_type() == infer::MatcherType::Image);
    let mime_type = kind.ok_or("it is not a picture")?.mime_type();
    Ok(format!("data:{mime_type};base64,{}", BASE64_STANDARD.encode(bytes)))
}
