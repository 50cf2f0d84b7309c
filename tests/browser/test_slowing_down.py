from playwright.sync_api import expect


def test_a_post_that_comes_too_fast_gets_a_notice_and_keeps_what_was_typed(
    phone, gm, table, tolerated
):
    tolerated.append("429")
    page = phone(gm, f"{table}#log")
    reason = "Too fast. Try again in 1 second."
    refusal = {"body": reason, "headers": {"Retry-After": "1", "Content-Type": "text/plain"}}

    page.route("**/chat/", lambda route: route.fulfill(status=429, **refusal), times=1)
    message = page.locator("form[action$='chat/'] [name=text]")
    message.fill("Kupo")
    message.press("Enter")
    expect(page.locator("#notice")).to_have_text(reason)
    expect(message).to_have_value("Kupo")
    message.press("Enter")
    expect(message).to_have_value("")

    # A form that saves itself tries again by itself.
    builder = gm.post("/heroes/new/", system="ffd20").location
    page.goto(builder)
    page.route(f"**{builder}", lambda route: route.fulfill(status=429, **refusal), times=1)
    with page.expect_response(lambda response: response.request.method == "POST" and response.ok):
        page.locator("form[data-saves] input[name=text]").first.fill("Vivi")
    assert "Vivi" in gm.get("/").text
