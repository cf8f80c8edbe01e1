//! Serves an export to this computer. It holds the files in memory, so no address can reach any other.

use pixhop::prelude::{Error, Result};
use pixhop_player::page::media_type;
use tiny_http::{Header, Response, Server};

use super::Files;

const NOT_FOUND: u16 = 404;

pub(super) fn serve(files: &Files, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| Error::new(format!("cannot serve on port {port}: {error}; choose another with --port")))?;
    eprintln!("Serving until Ctrl-C. Open this in a browser:");
    crate::print(format_args!("http://{}/", server.server_addr()))?;
    let page = files.iter().map(|(name, _)| name.as_str()).rfind(|name| name.ends_with(".html")).unwrap_or_default();
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = if path.is_empty() { page } else { path };
        let file = files.iter().find(|(name, _)| name == path);
        let response = if let Some((_, bytes)) = file
            && let Ok(header) = Header::from_bytes("Content-Type", media_type(path))
        {
            Response::from_data(bytes.clone()).with_header(header)
        } else {
            Response::from_string("Not found").with_status_code(NOT_FOUND)
        };
        // A browser that has gone away needs no answer.
        let _ = request.respond(response);
    }
    Ok(())
}
