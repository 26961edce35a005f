import re

from hearts.server.transport.static_assets import WEB_DIRECTORY


def test_a_versioned_file_is_immutable_and_any_other_is_revalidated(ann):
    build = ann.get("/api/session").json()["build"]
    assert f'src="/static/{build}/main.js"' in ann.get("/").text
    assert "immutable" in ann.get(f"/static/{build}/main.js").headers["cache-control"]
    response = ann.get("/static/main.js")
    assert response.headers["cache-control"] == "no-cache"
    headers = {"if-none-match": response.headers["etag"]}
    assert ann.get("/static/main.js", headers=headers).status_code == 304


def test_a_file_of_another_build_is_not_found(ann):
    assert ann.get("/static/000000000000/main.js").status_code == 404


def test_the_style_sheets_of_the_first_deal_take_one_request(ann):
    styles = ann.get("/static/styles/app.css").text
    assert "@import" not in styles
    assert ".dialog {" in styles


def test_text_is_compressed_and_an_image_is_not(ann):
    assert ann.get("/static/main.js").headers["content-encoding"] == "gzip"
    assert "content-encoding" not in ann.get("/static/icons/192.png").headers


def test_the_page_preloads_the_table_and_no_screen_that_loads_on_demand(ann):
    paths = re.findall(r'"modulepreload" href="/static/\w+/([^"]+)"', ann.get("/").text)
    assert {"view/renderer.js", "state/table-store.js"} <= set(paths)
    screens = [path for path in paths if path.startswith("screens/")]
    assert screens == ["screens/home.js", "screens/table.js"]


def test_a_script_is_served_without_jsdoc_and_with_its_line_numbers(ann):
    source_lines = (WEB_DIRECTORY / "api.js").read_text(encoding="utf-8").splitlines()
    served_text = ann.get("/static/api.js").text
    assert "@param" not in served_text
    line = "export function getApiErrorMessage(error) {"
    assert served_text.splitlines().index(line) == source_lines.index(line)
