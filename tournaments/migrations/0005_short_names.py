from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_fingerprint_records")]
