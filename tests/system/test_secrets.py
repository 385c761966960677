"""No password or token is stored or shown."""

import pytest

from compat_harness.system.secrets import redacted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a @ https://me:hunter2@host/a.whl", "a @ https://[secret]@host/a.whl"),
        ("git+https://hunter2@host/a.git@v1", "git+https://[secret]@host/a.git@v1"),
        ("http://me@work:hun@ter2@host:8/", "http://[secret]@host:8/"),
        ("http://me:hun/ter#2@host/a@v1", "http://[secret]@host/a@v1"),
        (
            "https://host/a.whl?v=1&private_token=hunter2#sha256=0",
            "https://host/a.whl?v=1&private_token=[secret]#sha256=0",
        ),
        ('["http://a:hunter2@host","me@host"]', '["http://[secret]@host","me@host"]'),
        ("-serial SC-1234-5678 -x", "-serial [secret] -x"),
        ('got <Data Value="abc"/>', "got [secret]"),
        ("through me:hunter2@proxy:3128", "through [secret]@proxy:3128"),
        ("git+ssh://git@host/a.git@v1", None),
        ("http://host:80/a@v1 http://[::1]:80/a@v1 file:///C:/a@1", None),
        ('<?xml version="1.0"?><root> pass', None),
    ],
)
def test_what_is_a_secret(monkeypatch, text, expected):
    monkeypatch.setenv("UNITY_SERIAL", "SC-1234-5678")
    monkeypatch.setenv("UNITY_EMAIL", "pass")
    monkeypatch.setenv("UNITY_LICENSE", '<?xml version="1.0"?>\n<root>\n  <Data Value="abc"/>\n</root>')
    monkeypatch.setenv("ftp_proxy", "me:hunter2@proxy:3128")
    assert redacted(text) == redacted(redacted(text)) == (expected or text)
