# Model-translated. No native speaker has checked it.
name: Turkish
script: latin
letters: ğış
common: bu bir ve ne kadar kaç nedir nasıl nerede zaman için ile var yok mı mu evet hayır istiyorum
  lütfen kargo beden ürün çok fiyatı
this: bu bunun bunu bunlar şu şunun
requests:
  price: ne kadar, kaç para, kaça, fiyat, fiyatı
  buy: alıyorum, satın almak istiyorum, sipariş vermek istiyorum
  person: müşteri temsilcisi, canlı destek, bir insanla, yetkili
  hello: merhaba, selam, iyi günler
  thanks: teşekkürler, teşekkür ederim
  stop: dur
replies:
  notice: Yanıt, mağazanın yapay zekâ asistanı tarafından oluşturuldu
  price: 'Fiyat: {total}.'
  option: 'Seçenek:'
  choose: 'Sipariş vermeden önce lütfen seçin:'
  extras: Ödeme sırasında vergi veya kargo ücreti eklenebilir.
  order: 'Çevrimiçi mağazadan sipariş verin:'
  hello: Merhaba! Mağazanın yapay zekâ asistanıyım. Nasıl yardımcı olabilirim?
  welcome: Rica ederim!
  which: Hangi ürünü kastediyorsunuz?
  missing: Üzgünüm, bu ürünü bulamıyorum.
  unclear: Üzgünüm, anlayamadım.
  hint: Fiyat sorabilir veya bir insanla görüşmek isteyebilirsiniz.
  handoff: Bu görüşmeyi ekibimize ilettim.
  back: 'Ekibin dönüşü (mağaza saati):'
  attachment: Alındı. Yalnızca metin okuyabiliyorum.
  follow_up: Hâlâ ilgileniyor musunuz? Hatırlatma istemiyorsanız STOP yazın.
  opted_out: Tamam, başka hatırlatma gönderilmeyecek.
