"""Made-up responses that no template shows whole."""

PRODUCTS = {
    "products": [
        {
            "id": number,
            "title": title,
            "body_html": f"<p>Made to last &amp; <b>easy</b> to clean, in {number + 2} sizes</p>",
            "price": price,
            "rating": {"rate": 4.5 - number, "count": 120 + number},
            "tags": ["eco", f"line {number}"],
            "thumbnail": f"https://cdn.shop.example/{number}.jpg",
        }
        for number, (title, price) in enumerate(
            [("Trail runner", 89.99), ("Weekender", 149), ("Bottle", 24.5)]
        )
    ],
    "total": 194,
    "skip": 0,
    "currency": "EUR",
}
INVOICE = {
    "number": "INV-2041",
    "status": "open",
    "currency": "usd",
    "due_date": "2026-12-02",
    "customer": {
        "name": "Fern & Co",
        "address": {"line1": "12 Alder Street", "line2": None, "city": "Portland", "postal_code": "97205"},
    },
    "shipping_street": "400 Dock Road",
    "shipping_city": "Salem",
    "lines": [
        {"description": "Design retainer", "quantity": 2, "unit_price": 120000, "amount": 240000},
        {"description": "Hosting", "quantity": 1, "unit_price": 4950, "amount": 4950},
    ],
    "total": 264546,
    "tax": 19596,
    "subtotal": 244950,
}
REPORT = {
    "currency": "JPY",
    "summary": {"revenue": 482300, "total_orders": 3120, "conversion_rate": 0.034},
    "monthly": [{"month": f"2026-0{n}-01T00:00:00Z", "revenue": 30000 + n * 1700} for n in range(7, 10)],
    "top_products": [{"name": name, "units": 900 - n, "revenue": 9000 - n} for n, name in enumerate("ABC")],
}
PEOPLE = [
    {
        "name": {"title": "Ms", "first": first, "last": last},
        "avatar": f"{first}.png",
        "email": f"{first}@a.example",
    }
    for first, last in (("Ada", "Byron"), ("Mei", "Tan"), ("Olu", None))
]
