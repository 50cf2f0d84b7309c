from playwright.sync_api import expect


def test_returning_an_item_does_not_leave_the_keyboard_on_the_next_ones_return(phone, gm):
    builder = gm.post("/heroes/new/", system="ffd20").location
    gm.post(builder, pick="@recommend")
    page = phone(gm, f"{builder.partition('build/')[0]}build/equipment/")
    returns = page.get_by_role("button", name="Return: ")
    count = returns.count()
    returns.first.press("Enter")
    expect(returns).to_have_count(count - 1)
    expect(returns.and_(page.locator(":focus"))).to_have_count(0)
