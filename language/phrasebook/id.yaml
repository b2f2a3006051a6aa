# Model-translated. No native speaker has checked it.
name: Indonesian
script: latin
common: yang ini itu saya anda apa apakah berapa bisa ada tidak dan dengan untuk dari ke mau ingin
  kak tolong ongkir ukuran kirim selamat sudah harga harganya
this: ini itu
requests:
  price: berapa harganya, berapa harga, harganya, harga, berapaan
  buy: saya beli, mau beli, mau pesan, saya ambil, cara bayar
  person: bicara dengan orang, bicara dengan manusia, bicara dengan admin, layanan pelanggan
  hello: halo, selamat pagi, selamat siang
  thanks: terima kasih, makasih
  stop: berhenti
replies:
  notice: Jawaban dibuat oleh asisten AI toko
  price: 'Harga: {total}.'
  option: 'Varian:'
  choose: 'Silakan pilih varian sebelum memesan:'
  extras: Pajak atau ongkos kirim dapat ditambahkan saat pembayaran.
  order: 'Pesan di toko online:'
  hello: Halo! Saya asisten AI toko ini. Ada yang bisa saya bantu?
  welcome: Sama-sama!
  which: Produk mana yang Anda maksud?
  missing: Maaf, saya tidak menemukan produk itu.
  unclear: Maaf, saya tidak mengerti.
  hint: Anda bisa menanyakan harga atau meminta bicara dengan orang.
  handoff: Percakapan ini sudah saya teruskan ke tim kami.
  back: 'Tim kembali pada (waktu toko):'
  attachment: Sudah diterima. Saya hanya bisa membaca teks.
  follow_up: Masih berminat? Balas STOP agar tidak menerima pengingat.
  opted_out: Baik, tidak ada pengingat lagi.
